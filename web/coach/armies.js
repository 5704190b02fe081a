// Choosing a class of endings, such as "KRvN": White's army and Black's.

import { menu } from "../common/controls.js";
import { h } from "../common/dom.js";
import { t } from "../common/text.js";

const LETTERS = "KQRBNP";
const MOST_MEN = 4;

/**
 * Every army of so many men, with its letters in the usual order.
 * @param {number} men
 * @returns {string[]}
 */
const armiesOf = (men, letters = LETTERS) =>
  men === 0
    ? [""]
    : [...letters].flatMap((letter, index) =>
        armiesOf(men - 1, letters.slice(index)).map((rest) => letter + rest),
      );

const ARMIES = [1, 2, 3].flatMap((men) => armiesOf(men));

/** @param {string} army */
const armyName = (army) => [...army].map((letter) => t(`army.${letter}`)).join(", ");

/** @param {string} name */
export function className(name) {
  const [first, second] = name.split("v").map(armyName);
  return t("army.against", { first, second });
}

/**
 * The class that an address names, if it is one that the pages offer.
 * @param {string} [name]
 */
export function classIn(name = "") {
  const armies = name.split("v");
  const fits = armies.length === 2 && armies.every((army) => ARMIES.includes(army));
  return fits && name.length - 1 <= MOST_MEN ? name : "RvK";
}

/**
 * @param {string} name
 * @param {(name: string) => unknown} onchange
 */
export function armyMenus(name, onchange) {
  const [first, second] = name.split("v");
  /** @type {(most: number) => [string, string][]} */
  const upTo = (most) =>
    ARMIES.filter((army) => army.length <= most).map((army) => [army, armyName(army)]);
  return h(
    "div",
    { class: "halves" },
    menu(t("white"), first, upTo(MOST_MEN - 1), (army) =>
      onchange(`${army}v${second.slice(0, MOST_MEN - army.length)}`),
    ),
    menu(t("black"), second, upTo(MOST_MEN - first.length), (army) => onchange(`${first}v${army}`)),
  );
}
