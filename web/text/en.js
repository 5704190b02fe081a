import { board } from "./en/board.js";
import { common } from "./en/common.js";
import { errors } from "./en/errors.js";
import { game } from "./en/game.js";
import { links } from "./en/links.js";
import { lists } from "./en/lists.js";
import { setup } from "./en/setup.js";
import { site } from "./en/site.js";

export const en = {
  ...common,
  ...board,
  ...setup,
  ...game,
  ...links,
  ...lists,
  ...errors,
  ...site,
};
