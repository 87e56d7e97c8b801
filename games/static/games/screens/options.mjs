// A control for each kind of option in the catalog.

import { cardName, partsOf } from "../game/cards.mjs";
import { isTime, optionTitle, optionValue } from "../game/rules.mjs";
import { chip } from "../table/log.mjs";
import { field, iconButton, select, toggle } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { icon } from "../ui/icons.mjs";
import { prose, unitOf, UNITS } from "../ui/words.mjs";

const COPY = "copy";
// By option, so that 60 minutes do not turn into an hour under the player's hands.
const chosenUnits = new Map();

// A field that the browser finds wrong cannot be shown while it is folded away.
export const unfold = (event) => event.target.closest("details")?.setAttribute("open", "");

/** `set` takes the new value. Undefined leaves it to the default. */
export function optionView(option, rules, catalog, set) {
  const [title, hint, value] = [optionTitle(option), prose(option.description), rules[option.name]];
  // What an empty box stands for. Only the server knows the UNO window's default.
  const unset = value === undefined ? "Default" : optionValue(option, catalog.defaults);
  const group = (...children) =>
    h(
      "fieldset.field",
      { key: option.name },
      h("legend.label", title),
      children,
      h("span.hint", hint),
    );
  switch (option.kind) {
    case "flag":
      return toggle(title, value, set, hint);
    case "choice":
      return field(
        title,
        select(
          option.choices.map((it, index) => [it, option.choice_titles[index]]),
          value,
          set,
        ),
        hint,
      );
    case "integer":
      if (isTime(option)) return group(timeInput(option, value, set, unset));
      return field(
        title,
        numberInput(value, set, { min: option.minimum, max: option.maximum, placeholder: unset }),
        hint,
      );
    case "cards":
      return group(cardsInput(value, rules, catalog, set));
    case "custom_cards":
      return group(customCardsInput(option, value, rules, catalog, set));
  }
}

function numberInput(value, set, props) {
  const onchange = ({ target }) => set(target.value === "" ? undefined : Number(target.value));
  return h("input", {
    type: "number",
    inputmode: "numeric",
    placeholder: "Default",
    value,
    onchange,
    ...props,
  });
}

function timeInput(option, seconds, set, placeholder) {
  const chosen = chosenUnits.get(option.name);
  const natural = seconds === null ? "day" : unitOf(seconds);
  const unit = chosen && (seconds ?? 0) % UNITS[chosen] === 0 ? chosen : natural;
  const change = (count, per) => {
    chosenUnits.set(option.name, per);
    set(count && count * UNITS[per]);
  };
  const amount = seconds === undefined || seconds === null ? undefined : seconds / UNITS[unit];
  const limits = {
    min: Math.ceil(option.minimum / UNITS[unit]),
    max: Math.floor(option.maximum / UNITS[unit]),
  };
  const units = Object.keys(UNITS).map((it) => [it, `${it}s`]);
  return h(
    "div.joined",
    numberInput(amount, (it) => change(it, unit), {
      ...limits,
      placeholder,
      "aria-label": optionTitle(option),
    }),
    select(units, unit, (it) => change(amount, it), {
      "aria-label": `Unit of ${optionTitle(option)}`,
    }),
  );
}

const cardChoices = (cards) => cards.map(({ card }) => [card, cardName(card)]);

function cardsInput(cards, rules, catalog, set) {
  const left = catalog.cards.filter(
    ({ card, copies }) => copies[rules.deck] > cards.filter((it) => it === card).length,
  );
  const chosen = cards.map((card, index) =>
    h(
      "li",
      chip(partsOf(card).color, cardName(card)),
      iconButton("close", `Put back ${cardName(card)}`, () => set(cards.toSpliced(index, 1))),
    ),
  );
  const add = (event) => set([...cards, event.currentTarget.previousSibling.value]);
  return [
    cards.length > 0 && h("ul.tags", chosen),
    h(
      "div.joined",
      h(
        "select",
        { "aria-label": "Card to take out" },
        cardChoices(left).map(([card, name]) => h("option", { key: card, value: card }, name)),
      ),
      h("button", { type: "button", onclick: add }, "Take out"),
    ),
  ];
}

function customCardsInput(option, cards, rules, catalog, set) {
  const printed = catalog.cards.filter(({ card }) => partsOf(card).rank !== "custom");
  const effects = [
    ["", "Nothing more than a Wild"],
    ...catalog.effects.map(({ name, description }) => [
      name,
      description.replace("`count`", "some cards"),
    ]),
    ...(rules.deck === "blanks" || cards.some((card) => card.as)
      ? [[COPY, "It stands for a printed card."]]
      : []),
  ];
  const cardInput = (card, index) => {
    const replace = (written) => set(cards.with(index, written));
    const edit = (name) => (value) => replace({ ...card, [name]: value });
    const choose = (effect) =>
      replace(
        effect === COPY
          ? { name: card.name, as: printed[0].card }
          : { name: card.name, points: card.points, effect: effect || undefined },
      );
    const onchange = ({ target }) => edit("name")(target.value.trim() || undefined);
    const takesCount = catalog.effects.find((it) => it.name === card.effect)?.takes_count;
    return h(
      "div.custom-card",
      h(
        "div.joined",
        field(`Name of card ${index + 1}`, h("input", { value: card.name, onchange })),
        iconButton("close", `Erase card ${index + 1}`, () => set(cards.toSpliced(index, 1))),
      ),
      field("What it does", select(effects, card.as ? COPY : (card.effect ?? ""), choose)),
      card.as
        ? field("Printed card", select(cardChoices(printed), card.as, edit("as")))
        : h(
            "div.joined",
            takesCount && field("Cards drawn", numberInput(card.count, edit("count"))),
            field("Points", numberInput(card.points, edit("points"))),
          ),
    );
  };
  const add = () => set([...cards, { effect: catalog.effects[0].name }]);
  return [
    cards.map(cardInput),
    cards.length < option.maximum &&
      h(
        "div.row",
        h("button.small", { type: "button", onclick: add }, icon("plus"), "Write on a card"),
      ),
  ];
}
