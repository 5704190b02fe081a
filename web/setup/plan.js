// What the set-up page has chosen. Player 0 sits at this screen; player 1 is the opponent.

import { opponent, turnOf, VARIANTS } from "../common/chess.js";
import { address } from "../common/place.js";
import { recall, remember } from "../common/preferences.js";
import { t } from "../common/text.js";

const defaults = {
  variant: "antichess",
  stalemate: "",
  start: "usual",
  shuffle: 0,
  fen: "",
  isEdited: false,
  /** Of chess, as are `ratings`. Empty until the player has chosen. */
  odds: "",
  antichess: { odds: "", ratings: [0, 0] },
  giver: 1,
  opponent: "computer",
  level: /** @type {number | "auto"} */ ("auto"),
  names: ["", ""],
  ratings: [0, 0],
  color: "white",
  clock: "none",
  clocks: [
    { minutes: 10, increment: 5 },
    { minutes: 10, increment: 5 },
  ],
};

/** @typedef {typeof defaults} Plan */

const storedPlan = () => recall("plan", structuredClone(defaults));

/**
 * What a position from elsewhere settles. It lives in the address, and so lasts for that visit only.
 * @param {Plan} plan
 */
const positionPart = ({ variant, stalemate, start, fen, isEdited, color }) => ({
  variant,
  stalemate,
  start,
  fen,
  isEdited,
  color,
});

/** @param {Record<string, string>} asked in the address */
export function loadPlan({ variant, stalemate = "", start = "custom", fen, color }) {
  if (!fen || !VARIANTS.includes(variant)) return storedPlan();
  color ??= turnOf(fen);
  return { ...storedPlan(), variant, stalemate, start, fen, isEdited: true, color };
}

/** @param {Plan} plan */
export const savePlan = (plan) => remember("plan", plan);

/** @param {Plan} plan */
export const saveAllButPosition = (plan) => savePlan({ ...plan, ...positionPart(storedPlan()) });

/** @param {Plan} plan */
export const planAddress = ({ variant, stalemate, start, fen, color }) =>
  address("setup", { variant, stalemate, start, fen, color });

/**
 * Opens the set-up page at a position.
 * @param {Start} start whose rules it keeps
 * @param {string} fen
 */
export function playOnFrom({ variant, stalemate }, fen) {
  location.hash = address("setup", { variant, stalemate, fen });
}

export const randomShuffle = () => Math.floor(Math.random() * 960);

/** @param {Plan} plan Odds and ratings mean other things in antichess, so it has its own. */
export const handicapOf = (plan) => (plan.variant === "chess" ? plan : plan.antichess);

/** @param {Plan} plan */
export const hasLadder = ({ variant }) => variant === "chess" || variant === "antichess";

/**
 * The odds in force: a rung's name, "auto", or null for a start that has none.
 * @param {Plan} plan
 */
export function oddsOf(plan) {
  if (!hasLadder(plan) || plan.start !== "usual") return null;
  const { odds } = handicapOf(plan);
  const isAlone = plan.opponent === "computer";
  if (odds && (odds !== "auto" || isAlone)) return odds;
  if (isAlone && plan.level === "auto") return "auto";
  return plan.variant === "chess" ? "knight" : "none";
}

/** @param {Plan} plan */
export const isLeftToTable = (plan) =>
  plan.opponent === "computer" && (plan.level === "auto" || oddsOf(plan) === "auto");

/**
 * The name under which the server keeps a player's score.
 * @param {Plan} plan
 * @param {number} player
 */
export const recordedName = (plan, player) =>
  player === 1 && plan.opponent === "computer"
    ? `Largesse level ${plan.level}`
    : plan.names[player].trim().normalize();

/** @param {Plan} plan */
export const shownNames = (plan) => [
  recordedName(plan, 0) || t("setup.you"),
  plan.opponent === "computer" ? t("computer") : recordedName(plan, 1) || t("setup.friend"),
];

/** @param {Plan} plan */
export const rulesOf = ({ variant, stalemate }) => ({
  variant,
  stalemate: (variant !== "chess" && stalemate) || undefined,
});

/**
 * The start, in the words of a request.
 * @param {Plan} plan
 * @param {Color} color of player 0
 * @param {Difficulty | false} [choice] the table's, in place of "auto"
 */
export function startOf(plan, color, choice) {
  const rules = rulesOf(plan);
  if (plan.start === "custom") return { ...rules, fen: plan.fen };
  if (plan.start === "shuffled") return { ...rules, shuffle: plan.shuffle };
  const [odds, giver] = choice
    ? [choice.odds, choice.giver === "computer"]
    : [oddsOf(plan), plan.giver];
  return { ...rules, odds, giver: giver ? opponent(color) : color };
}

/**
 * @param {Plan} plan
 * @param {number} player
 */
export function playerOf(plan, player) {
  const [minutes, increment] =
    plan.clock === "custom"
      ? [plan.clocks[player].minutes, plan.clocks[player].increment]
      : plan.clock.split("+").map(Number);
  const clock =
    minutes > 0 && plan.opponent !== "link" ? { time: Math.ceil(minutes * 60), increment } : {};
  const rating = (hasLadder(plan) && handicapOf(plan).ratings[player]) || undefined;
  return player === 1 && plan.opponent === "computer"
    ? { kind: "computer", level: plan.level, ...clock }
    : { kind: "human", name: recordedName(plan, player), rating, ...clock };
}

/**
 * @param {Plan} plan
 * @param {Color} color of player 0
 */
export const requestOf = (plan, color) => ({
  ...startOf(plan, color),
  seating: { computer: "together", link: "apart" }[plan.opponent] ?? plan.opponent,
  [color]: playerOf(plan, 0),
  [opponent(color)]: playerOf(plan, 1),
});
