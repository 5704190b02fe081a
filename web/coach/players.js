// Whose games the explorer, the repertoire and the summary are about.

import { menu } from "../common/controls.js";
import { h } from "../common/dom.js";
import { recall, remember } from "../common/preferences.js";
import { t } from "../common/text.js";
import { ask, onceIndexed } from "./ask.js";
import { addressOf, nameIn } from "./shared.js";

/** Empty for everyone's games. */
export const chosenPlayer = () => recall("player", { name: "" }).name;

/** @param {string} name */
export const choosePlayer = (name) => remember("player", { name });

/**
 * @param {AbortSignal} signal
 * @param {string} [variant]
 * @returns {Promise<Players>}
 */
export async function loadPlayers(signal, variant) {
  /** @type {Players & {indexing: boolean}} */
  const found = await onceIndexed(() => ask("explore/players", { variant }, signal), signal);
  return { ...found, players: found.players.filter(({ name }) => name !== "?") };
}

/**
 * @param {Players} known
 * @param {string} player
 * @param {(player: string) => unknown} onchange
 */
export function playerMenu({ players }, player, onchange) {
  /** @type {[string, string][]} */
  const options = players.map(({ name, games }) => [name, `${name} (${games})`]);
  if (player && !players.some(({ name }) => name === player)) options.push([player, player]);
  return menu(t("games.player"), player, [["", t("players.all")], ...options], (name) => {
    choosePlayer(name);
    onchange(name);
  });
}

/**
 * A link to a stored game's review.
 * @param {GameHeading} game
 * @param {string} [move] what was played there
 */
export function gameLink(game, move) {
  const date =
    game.date && new Date(game.date * 1000).toLocaleDateString(document.documentElement.lang);
  return h(
    "a",
    { class: "game-link", href: addressOf("review", { game: game.link }) },
    move && h("strong", {}, move),
    h("bdi", {}, `${nameIn(game, "white")} – ${nameIn(game, "black")}`),
    h("small", {}, [game.result.replace("1/2-1/2", "½–½"), date].filter(Boolean).join(" · ")),
  );
}
