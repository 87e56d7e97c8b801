import { highlightsOf, optionTitle, optionValue } from "../game/rules.mjs";
import { h } from "../ui/dom.mjs";
import { prose } from "../ui/words.mjs";

export const highlightsView = (rules, catalog) =>
  h(
    "ul.tags",
    { "aria-label": "Rules" },
    highlightsOf(rules, catalog).map((it) => h("li.tag", it)),
  );

export function allRulesView(rules, catalog) {
  const optionView = (option) =>
    h(
      "div",
      h("dt", optionTitle(option)),
      h("dd", optionValue(option, rules)),
      h("dd.hint", prose(option.description)),
    );
  return h(
    "details",
    h("summary", "This game’s rules"),
    h("dl.rules", catalog.options.map(optionView)),
  );
}
