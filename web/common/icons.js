import { svg } from "./dom.js";

const outlines = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  close: "M6 6l12 12M18 6L6 18",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  takeback: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  draw: "M5 9h14M5 15h14",
  resign: "M6 21V4M6 5h12l-3 4 3 4H6",
  target: "M4 12a8 8 0 1 0 16 0 8 8 0 0 0-16 0M12 2v6M12 16v6M2 12h6M16 12h6",
  pause: "M9 5v14M15 5v14",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  share: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2M20 14v6h-6",
  book: "M12 6v14M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  settings:
    "M4 7h9M19 7h1M4 17h1M11 17h9M13 7a3 3 0 1 0 6 0 3 3 0 0 0-6 0M5 17a3 3 0 1 0 6 0 3 3 0 0 0-6 0",
  keyboard: "M3 6h18v12H3zM7 10h.1M11 10h.1M15 10h2M8 14h8",
  computer: "M7 7h10v10H7zM10 3v4M14 3v4M10 17v4M14 17v4M3 10h4M3 14h4M17 10h4M17 14h4",
  together:
    "M5 8a3 3 0 1 0 6 0 3 3 0 0 0-6 0M2 20a6 6 0 0 1 12 0M15 5a3 3 0 0 1 0 6M17 14a6 6 0 0 1 5 6",
  facing: "M6 3h12v18H6zM10 7l2 2 2-2M10 17l2-2 2 2",
  apart: "M12 15H2V5h15v1M6 19h6M16 9h6v11h-6z",
  link: "M10 14l4-4M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  shuffle: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3",
  puzzle: "M4 8h5a2.5 2.5 0 1 1 3 0h4v4a2.5 2.5 0 1 1 0 3v5H4v-5a2.5 2.5 0 0 0 0-3z",
  graph: "M3 17l5-6 4 3 4-8 5 5M3 21h18",
  lesson: "M2 9l10-5 10 5-10 5zM6 11.5V17c3 3 9 3 12 0v-5.5",
  tick: "M4 13l5 5L20 6",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  lens: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 0 0-13 0M15.5 15.5L21 21",
};

/** @typedef {keyof typeof outlines} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: `icon ${name}-icon`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: outlines[name] }),
  );
