// @ts-check
// Saying what else a new password changes, before it is saved and after.

import { counted, listed } from "../ui/words.mjs";

/** @param {import("./ways-back.mjs").WaysBack} before @param {boolean} isDone */
function effects({ me, hasCode, others }, isDone) {
  // A first password signs nobody out.
  const ended = me.guest ? [] : others;
  const programs = ended.filter((it) => it.scope !== "full").length;
  const devices = ended.length - programs;
  const [signs, ends, drops] = isDone ? ["signed", "ended", "dropped"] : ["signs", "ends", "drops"];
  const all = [
    devices && `${signs} out ${counted(devices, "other device")}`,
    programs && `${ends} ${counted(programs, "token")} for a program`,
    hasCode && `${ends} your recovery code`,
    me.unconfirmed_email && `${drops} the unconfirmed address ${me.unconfirmed_email}`,
  ].filter(Boolean);
  return all.length ? ` It ${listed(all)}.` : "";
}

/** @param {import("./ways-back.mjs").WaysBack} account */
export const passwordHint = (account) => `At least 8 characters.${effects(account, false)}`;

/** @param {import("./ways-back.mjs").WaysBack} before @param {import("./ways-back.mjs").WaysBack} after */
export function passwordSaved(before, after) {
  // The password that the account has already changes nothing.
  const remains = (/** @type {{id: string}} */ { id }) => after.others.some((it) => it.id === id);
  const lost = {
    ...before,
    me: {
      ...before.me,
      unconfirmed_email: after.me.unconfirmed_email ? null : before.me.unconfirmed_email,
    },
    hasCode: before.hasCode && !after.hasCode,
    others: before.others.filter((it) => !remains(it)),
  };
  return `Your password is saved.${effects(lost, true)}`;
}
