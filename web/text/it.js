import { board } from "./it/board.js";
import { common } from "./it/common.js";
import { errors } from "./it/errors.js";
import { game } from "./it/game.js";
import { links } from "./it/links.js";
import { lists } from "./it/lists.js";
import { setup } from "./it/setup.js";
import { site } from "./it/site.js";

/** @type {Record<keyof typeof import("./en.js").en, string>} */
export const it = {
  ...common,
  ...board,
  ...setup,
  ...game,
  ...links,
  ...lists,
  ...errors,
  ...site,
};
