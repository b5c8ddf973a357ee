import { s } from "./dom.js";

const OUTLINES = {
  settings:
    "M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  close: "M6 6l12 12M18 6 6 18",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M10 21h4M9.5 17.5h5c0-3 3.5-4 3.5-8a6 6 0 0 0-12 0c0 4 3.5 5 3.5 8",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  shield: "M12 3l7 3v6c0 4-3 7.5-7 9-4-1.5-7-5-7-9V6zM9 12l2 2 4-4",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  book: "M12 6c-2-1.5-5-2-8-1.5V18c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5V4.5C17 4 14 4.5 12 6v13",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  first: "M7 5v14M18 5l-7 7 7 7",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  last: "M17 5v14M6 5l7 7-7 7",
  upload: "M12 16V4M7 9l5-5 5 5M5 16v4h14v-4",
  download: "M12 4v12M7 11l5 5 5-5M5 16v4h14v-4",
  trash: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  bookmark: "M7 4h10v16l-5-4-5 4z",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  engine: "M7 7h10v10H7zM10 3v4M14 3v4M10 17v4M14 17v4M3 10h4M3 14h4M17 10h4M17 14h4",
  people:
    "M5 8a3 3 0 1 0 6 0 3 3 0 1 0-6 0M2 20a6 6 0 0 1 12 0M15 5a3 3 0 0 1 0 6M17 14a6 6 0 0 1 5 6",
};

/** @typedef {keyof typeof OUTLINES} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return s("svg", attributes, s("path", { d: OUTLINES[name] }));
}
