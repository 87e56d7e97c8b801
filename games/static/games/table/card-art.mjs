// The cards, drawn. Each color has a shape of its own, so none is told by color alone.

import { cardName, COLORS, partsOf, writtenOn } from "../game/cards.mjs";
import { h } from "../ui/dom.mjs";

// All are centered on 0,0. A shape is about 20 across, and a glyph 44 high.
const SHAPES = new Map([
  ["red", "M0-11 11 0 0 11-11 0Z"],
  ["yellow", "M-9.5 0a9.5 9.5 0 1 0 19 0 9.5 9.5 0 1 0-19 0Z"],
  ["green", "M0-11 11 8H-11Z"],
  ["blue", "M-8.5-8.5h17v17h-17Z"],
]);
const GLYPHS = new Map(
  Object.entries({
    0: "M0-22C-9-22-14-14-14 0S-9 22 0 22 14 14 14 0 9-22 0-22Z",
    1: "M-9-14 3-22V22",
    2: "M-13-12C-11-26 13-26 13-10 13 0-3 9-13 22H14",
    3: "M-12-22H12L-2-5C18-7 19 22 0 22-7 22-11 19-13 15",
    4: "M7 22V-22L-15 10H15",
    5: "M11-22H-9L-11-2C0-9 14-4 14 8 14 24-7 26-13 16",
    6: "M6-22C-4-16-13-4-13 9a13 13 0 1 0 26 0 13 13 0 1 0-26 0",
    7: "M-13-22H13L-4 22",
    8: "M0-2a10 10 0 1 1 0-20 10 10 0 1 1 0 20 13 12 0 1 0 0 24 13 12 0 1 0 0-24",
    9: "M-6 22C4 16 13 4 13-9a13 13 0 1 0-26 0 13 13 0 1 0 26 0",
    skip: "M-20 0a20 20 0 1 0 40 0 20 20 0 1 0-40 0M-14 14 14-14",
    reverse: "M-11 20V-20M-21-10-11-20-1-10M11-20V20M1 10 11 20 21 10",
    draw2: "M-25 0H-9M-17-8V8M2-9C4-20 22-20 22-8 22 0 10 7 2 17H23",
    draw4: "M-26 0H-10M-18-8V8M18 17V-17L1 8H24",
    swap: "M-18-11H18M9-20 18-11 9-2M18 12H-18M-9 3-18 12-9 21",
    shuffle: "M-21-12C0-12-4 12 19 12M-21 12C0 12-4-12 19-12M13-20 21-12 13-4M13 4 21 12 13 20",
    custom: "M0-21Q3-3 21 0 3 3 0 21-3 3-21 0-3-3 0-21Z",
  }),
);

const at = (x, y, scale) => `translate(${x} ${y}) scale(${scale})`;
const shape = (selector, color, transform) =>
  h(`path${selector}`, { d: SHAPES.get(color), transform });
const glyph = (rank, transform) => h("path.glyph", { d: GLYPHS.get(rank), transform });
const art = (...parts) => h("svg", { viewBox: "0 0 100 150", "aria-hidden": true }, parts);

/** The four shapes, two by two, or in a row. */
function quartet(x, y, scale, perRow = 2) {
  const rows = COLORS.length / perRow;
  const place = (index) =>
    at(
      ((index % perRow) - (perRow - 1) / 2) * 25,
      (Math.floor(index / perRow) - (rows - 1) / 2) * 25,
      1,
    );
  const shapes = COLORS.map((color, index) => shape(`.pip.${color}`, color, place(index)));
  return h("g", { transform: at(x, y, scale) }, shapes);
}

function faceOf(color, rank, hasText) {
  const indexAt = rank.startsWith("draw")
    ? at(22, 22, 0.5)
    : at(19, 22, rank.length > 1 ? 0.46 : 0.52);
  if (color !== "wild") {
    return art(
      shape(".watermark", color, at(56, color === "green" ? 91 : 94, color === "green" ? 5 : 4.4)),
      glyph(rank, indexAt),
      shape(".mark", color, at(19, 48, 0.72)),
      glyph(rank, at(56, 95, rank.length > 1 ? 1.05 : 1.25)),
    );
  }
  if (!GLYPHS.has(rank)) return art(quartet(20, 21, 0.5), quartet(52, 88, 1.3));
  return art(
    glyph(rank, indexAt),
    !hasText && glyph(rank, at(52, 80, 1.1)),
    quartet(50, 128, 0.7, 4),
  );
}

// In these scripts a word must not be broken. A long one is set smaller, and then cut short.
const LONG_WORD = /([\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]{6,})/u;

function writtenView(text) {
  const parts = text.split(LONG_WORD);
  const letters = Math.max(1, ...parts.map((part, index) => (index % 2 ? part.length : 0)));
  const words = parts.map((part, index) => (index % 2 ? h("span.word", part) : part));
  return h("bdi.written", { vars: { letters } }, h("span", words));
}

// The same description each time, which `draw` then need not look into.
const faces = new Map();

export function cardView(card, rules, props) {
  const { color, rank } = partsOf(card);
  const text = writtenOn(card, rules)?.name;
  const key = `${color} ${rank} ${Boolean(text)}`;
  if (!faces.has(key)) faces.set(key, faceOf(color, rank, Boolean(text)));
  return h(
    `span.card.${color}`,
    { role: "img", "aria-label": cardName(card, rules), ...props },
    faces.get(key),
    text && writtenView(text),
  );
}

const BACK = art(
  h("rect.frame", { x: 11, y: 11, width: 78, height: 128, rx: 6 }),
  [3.2, 2.3].map((scale) => shape(".frame", "red", at(50, 70, `${scale} ${scale * 1.4}`))),
  h("path.star", { d: GLYPHS.get("custom"), transform: at(50, 70, "0.75 1") }),
);

export const cardBack = (props) => h("span.card.back", { "aria-hidden": true, ...props }, BACK);

export const colorShape = (color) =>
  h("svg.shape", { viewBox: "-12 -12 24 24", "aria-hidden": true }, shape("", color));

/** A hand laid open, small. */
export const spread = (cards, rules) =>
  h(
    "span.spread",
    cards.map((card) => cardView(card, rules)),
  );
