import { h } from "./dom.mjs";

const PATHS = {
  back: "M15 5 8 12l7 7",
  next: "m9 5 7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "m6 5 7 7-7 7M18 5v14",
  play: "M8 5v14l11-7Z",
  pause: "M8 5v14M16 5v14",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  passed: "m5 13 4.5 4.5L19 7",
  failed: "M6 6l12 12M18 6 6 18",
  skipped: "M6 12h12",
  unsure: "M12 5v9M12 19v.01",
  history: "M4 6h16M4 12h16M4 18h10",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  person: "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8ZM5 20c1-6 13-6 14 0",
  bot: "M7 8h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3ZM12 8V4M9 13v1m6-1v1",
  clock: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18ZM12 7v5l3 2",
  crown: "M4 18 3 7l5.5 4L12 4l3.5 7L21 7l-1 11Z",
  file: "M14 3H6v18h12V7ZM12 17v-6m-3 3 3-3 3 3",
  link: "M10 14l4-4M11 7l1-1a4.2 4.2 0 0 1 6 6l-1 1M13 17l-1 1a4.2 4.2 0 0 1-6-6l1-1",
  shield: "M12 3 5 6v6c0 4 3 7 7 9 4-2 7-5 7-9V6Zm-3 9 2 2 4-4",
  left: "M20 12a8 8 0 1 1-3-6.2M18 2v5h-5",
  right: "M4 12a8 8 0 1 0 3-6.2M6 2v5h5",
};

export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
