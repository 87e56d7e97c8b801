// @ts-check
// Saying what else a new password changes, before it is saved and after.

import { counted, listed } from "../ui/words.mjs";

/** @typedef {import("./ways-back.mjs").WaysBack} WaysBack */

/** A sentence on what a new password takes away, or none. @param {WaysBack} atStake @param {boolean} isDone */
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

/** @param {WaysBack} account */
export const passwordHint = (account) => `At least 8 characters.${effects(account, false)}`;

/** @param {WaysBack} before @param {WaysBack} after */
export function passwordSaved(before, after) {
  // It tells only what is really gone, since saving the same password again ends nothing.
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
