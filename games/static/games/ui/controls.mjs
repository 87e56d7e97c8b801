// The parts that screens share.

import { player } from "../api/session.mjs";
import { markedName } from "../game/names.mjs";
import { h } from "./dom.mjs";
import { icon } from "./icons.mjs";
import { announce, redraw, reopen } from "./screen.mjs";

/** The focus goes here when a screen opens, so that a screen reader says where it is. */
export const heading = (...text) => h("h1", { tabindex: -1 }, text);

export const unseen = (...text) => h("span.unseen", text);

export const iconButton = (name, label, onclick, props) =>
  h(
    "button.icon-button",
    { type: "button", "aria-label": label, title: label, onclick, ...props },
    icon(name),
  );

export const iconLink = (name, label, href) =>
  h("a.icon-button", { href, "aria-label": label, title: label }, icon(name));

export const homeLink = () => iconLink("back", "My games", "#/");

export const myProfileLink = () =>
  player() && iconLink("person", "My profile", `#/players/${player().id}`);

export function page(selector, ...children) {
  const mark = new URL("../icon.svg", import.meta.url).pathname;
  const me = player();
  const [href, name] = me ? [`#/players/${me.id}`, markedName(me)] : ["#/account", "Sign in"];
  return [
    h(
      "header.masthead",
      h("a.brand", { href: "#/" }, h("img", { src: mark, alt: "" }), h("span", "uno-game-server")),
      h("a.who", { href }, icon("person"), h("bdi", name)),
      me && iconLink("settings", "Your account", "#/account"),
    ),
    h(`main.page${selector}`, children),
  ];
}

// A link to the present address would do nothing.
const reopenIfHome = () => location.hash === "#/" && reopen();

export const deadEnd = (title, detail, ...ways) => ({
  title: () => title,
  view: () =>
    page(
      ".narrow.centered",
      heading(title),
      h("p.muted", detail),
      h(
        "div.row",
        h("a.button.primary", { href: "#/", onclick: reopenIfHome }, "Go to my games"),
        ways,
      ),
    ),
});

export const field = (label, control, hint) =>
  h("label.field", h("span.label", label), control, hint && h("span.hint", hint));

/** `choices` are pairs of a value and its label. */
export const select = (choices, value, choose, props) =>
  h(
    "select",
    { value, onchange: (event) => choose(event.target.value), ...props },
    choices.map(([it, label]) => h("option", { value: it, key: it }, label)),
  );

export const toggle = (label, checked, choose, hint) =>
  h(
    "label.toggle",
    h("span", h("span.label", label), hint && h("span.hint", hint)),
    h("input", {
      type: "checkbox",
      role: "switch",
      checked,
      onchange: (event) => choose(event.target.checked),
    }),
  );

export function dialog(title, close, ...children) {
  const props = {
    key: title,
    "aria-labelledby": "dialog-title",
    mounted: (node) => node.showModal(),
    onclose({ target }) {
      // It also closes when it is no longer drawn, which is no doing of the player's.
      if (target.isConnected) close();
      // The next one may have the same title, and so the same element.
      if (target.isConnected) target.showModal();
    },
    onclick: (event) => event.target === event.currentTarget && close(),
  };
  const top = [h("h2", { id: "dialog-title" }, title), iconButton("close", "Close", close)];
  return h("dialog", props, h("div.sheet", h("div.sheet-top", top), children));
}

let copied = null;

/** A link in a box, with a button that copies it. */
export function copyable(label, link) {
  async function copy(event) {
    event.currentTarget.previousSibling.select();
    // Plain HTTP has no clipboard API. If both ways fail, the link is at least selected.
    const done = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    if (!done && !document.execCommand("copy")) return;
    copied = link;
    announce("Copied.");
    redraw();
  }
  return h(
    "div.joined",
    h("input", { readonly: true, value: link, "aria-label": label }),
    h("button", { type: "button", onclick: copy }, copied === link ? "Copied" : "Copy"),
  );
}
