// @ts-check
// Friends, recent opponents, blocked players, and who may send invitations.

import { get, request } from "../api/client.mjs";
import { pagesOf } from "../api/lists.mjs";
import { setListed } from "../api/people.mjs";
import { field, heading, page, select } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { personRow, rowButton } from "../ui/people.mjs";
import { go } from "../ui/screen.mjs";

/** @import {Pages} from "../client/index.mjs" */
/** @typedef {import("../api/people.mjs").Entry} Entry */
/** @typedef {{list: Pages<Entry>, errand: Errand}} Part */

const INVITERS = [
  ["anyone", "Anyone"],
  ["friends", "Only my friends"],
  ["nobody", "Nobody"],
];

/**
 * @param {string} title @param {Part} part @param {string} ifEmpty
 * @param {(entry: Entry, part: Part) => unknown} buttonOf
 */
function partView(title, part, ifEmpty, buttonOf) {
  const { list, errand } = part;
  const rows = list.rows.map((entry) => personRow(entry, buttonOf(entry, part)));
  return h(
    "section.panel",
    { "aria-label": title },
    h("h2", title),
    errand.problem(),
    rows.length ? h("ul.people", rows) : h("p.hint", ifEmpty),
    list.hasMore && errand.button("", () => list.more(), "Show more"),
  );
}

/** @param {import("./sign-in.mjs").Visit} visit */
export async function friendsScreen({ signal }) {
  /** @param {string} path @returns {Promise<Part>} */
  const read = async (path) => ({
    list: await pagesOf(path, signal).more(),
    errand: new Errand(),
  });
  const [me, friends, opponents, blocks] = await Promise.all([
    get("/me", { signal }),
    read("/me/friends"),
    read("/me/opponents"),
    read("/me/blocks"),
  ]);
  const [finding, choosing] = [new Errand(), new Errand()];

  /** @param {Entry} entry */
  function inviteButton({ player }) {
    const props = { href: `#/invite/${player.id}`, "aria-label": `Invite ${player.username}` };
    return h("a.button.small", props, "Invite");
  }

  /** @param {Entry} entry @param {Part} part */
  function unblockButton({ player }, { list, errand }) {
    async function unblock() {
      await setListed("blocks", player, false, signal);
      list.rows = list.rows.filter((it) => it.player !== player);
    }
    return rowButton(errand, unblock, "Unblock", player.username);
  }

  /** @param {import("./sign-in.mjs").Fields} fields */
  async function find({ username }) {
    const found = await get(`/players?username=${encodeURIComponent(username)}`, { signal });
    go(`/players/${found.id}`);
  }

  /** @param {string} invitations */
  const choose = (invitations) =>
    choosing.run(async () => {
      Object.assign(me, await request("PATCH", "/me", { invitations }, { signal }));
    });

  const name = h("input", { name: "username", required: true, autocomplete: "off" });
  return {
    title: () => "Friends",
    view: () =>
      page(
        ".narrow",
        heading("Friends"),
        h(
          "section.panel",
          finding.form(".joined", find, field("Find a player by name", name), h("button", "Find")),
          finding.problem(),
        ),
        partView("Your friends", friends, "Add someone from their profile.", inviteButton),
        partView("Recent opponents", opponents, "Nobody yet.", inviteButton),
        h(
          "section.panel",
          field(
            "Who may invite me",
            // After a refusal it is drawn anew, to show what still holds.
            select(INVITERS, me.invitations, choose, { key: Boolean(choosing.refusal) }),
            "You can always join by a link, or from the lobby.",
          ),
          choosing.problem(),
        ),
        partView("Blocked", blocks, "You have blocked nobody.", unblockButton),
      ),
  };
}
