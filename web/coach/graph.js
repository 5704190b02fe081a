// A game's course. What is proved is a solid bar; what is only the engine's opinion is a dashed line.

import { h, svg } from "../common/dom.js";
import { t } from "../common/text.js";

const HEIGHT = 100;

/** @param {number} expected White's score */
const heightOf = (expected) => 4 + (1 - expected) * (HEIGHT - 8);

/**
 * @param {Standing} standing
 * @param {number} ply
 */
function provedBar({ expected }, ply) {
  const [side, y, height] =
    expected === 1 ? ["white", 0, 50] : expected === 0 ? ["black", 50, 50] : ["drawn", 44, 12];
  return svg("rect", { class: side, x: ply, y, width: 1, height });
}

/**
 * @param {Review} review
 * @param {number} ply the one on the board
 * @param {(ply: number) => void} onSelect
 */
export function graph(review, ply, onSelect) {
  const standings = [review.white, ...review.plies.map(({ white }) => white)];
  const opinion = standings.map(({ proved, expected }, at) => {
    const pen = at > 0 && !standings[at - 1].proved ? "L" : "M";
    return proved ? "" : `${pen}${at + 0.5} ${heightOf(expected)}h0`;
  });
  /** @param {MouseEvent} event */
  function select({ clientX }) {
    const { left, width } = picture.getBoundingClientRect();
    onSelect(
      Math.max(
        0,
        Math.min(standings.length - 1, Math.floor(((clientX - left) / width) * standings.length)),
      ),
    );
  }
  const picture = svg(
    "svg",
    {
      viewBox: `0 0 ${standings.length} ${HEIGHT}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": t("review.graph"),
      onclick: select,
    },
    ...standings.map((standing, at) => standing.proved && provedBar(standing, at)),
    svg("path", { class: "level", d: `M0 ${HEIGHT / 2}H${standings.length}` }),
    svg("path", { class: "guess", d: opinion.join("") }),
    svg("path", { class: "cursor", d: `M${ply + 0.5} 0V${HEIGHT}` }),
  );
  return h(
    "figure",
    { class: "graph" },
    picture,
    h(
      "figcaption",
      { class: "note" },
      t(review.variant === "chess" ? "review.key-chess" : "review.key"),
    ),
  );
}
