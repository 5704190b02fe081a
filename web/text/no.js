import { board } from "./no/board.js";
import { common } from "./no/common.js";
import { errors } from "./no/errors.js";
import { game } from "./no/game.js";
import { links } from "./no/links.js";
import { lists } from "./no/lists.js";
import { setup } from "./no/setup.js";
import { site } from "./no/site.js";

/** @type {Record<keyof typeof import("./en.js").en, string>} */
export const no = {
  ...common,
  ...board,
  ...setup,
  ...game,
  ...links,
  ...lists,
  ...errors,
  ...site,
};
