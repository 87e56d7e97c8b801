// Hand sizes and scores over a whole game. Each player has a strip of their own, on one scale, so
// that ten players stay legible and nothing rests on telling colors apart.

import { hueOf, nameView } from "../table/felt.mjs";
import { h } from "../ui/dom.mjs";

export class Chart {
  /** `measure` is a field of a scene's seats. */
  constructor(title, measure, moments) {
    Object.assign(this, { title, measure, moments });
    const series = moments[0].scene.seats.map((_, seat) =>
      moments.map(({ scene }) => scene.seats[seat][measure]),
    );
    this.most = series.flat().reduce((most, value) => Math.max(most, value), 1);
    const rounds = moments.flatMap(({ beat }, index) =>
      index && beat[0].type === "round_started" ? [index] : [],
    );
    this.strips = series.map((values) => this.#strip(values, rounds));
  }

  #strip(values, rounds) {
    const steps = values.map((value, index) =>
      value === values[index - 1] ? "" : `H${index}V${this.most - value}`,
    );
    const line = `M0 ${this.most - values[0]}${steps.join("")}H${values.length}`;
    return h(
      "svg",
      {
        viewBox: `0 0 ${values.length} ${this.most}`,
        preserveAspectRatio: "none",
        "aria-hidden": true,
      },
      h("path.area", { d: `${line}V${this.most}H0Z` }),
      h("path.rounds", { d: rounds.map((index) => `M${index} 0V${this.most}`).join("") }),
      h("path.line", { d: line }),
    );
  }

  view(index, cast, seek) {
    const { length } = this.moments;
    // For a pointer only: the slider does the same by keyboard.
    const scrub = (event) => {
      if (event.type === "pointermove" && !event.buttons) return;
      const { left, width } = event.currentTarget.getBoundingClientRect();
      seek(Math.floor(((event.clientX - left) / width) * length));
    };
    const rows = this.moments[index].scene.seats.map((seat, number) =>
      h(
        "li",
        { vars: { hue: hueOf(number) } },
        nameView(number, cast),
        h("span.strip", { onclick: scrub, onpointermove: scrub }, this.strips[number]),
        h("b", seat[this.measure]),
      ),
    );
    return h(
      "section.panel.chart",
      { key: this.measure, "aria-label": this.title, vars: { at: (index + 0.5) / length } },
      h("h2", this.title, h("small", ` 0 to ${this.most}`)),
      h("ol", rows),
    );
  }
}
