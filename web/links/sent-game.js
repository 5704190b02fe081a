// A game as a link tells it, and how that stands to the game that is kept here.

import { COLORS, opponent, turnOf } from "../common/chess.js";
import { address, askedIn } from "../common/place.js";

/**
 * @typedef {object} SentGame
 * @property {string} hash what the link held
 * @property {string} game its id at the table where it began
 * @property {string} [copy] its id at the other player's
 * @property {string} [seat] the receiver's secret, in case both players use one table
 * @property {Color} from
 * @property {Start} start
 * @property {Record<Color, string>} names
 * @property {Ply[]} line
 * @property {{chooser: Color, moves: string[]}} [pending] a choice in Take Me
 * @property {boolean} offersDraw
 * @property {string} [result] by resignation or agreement
 */

/** @typedef {[color: Color, route: string, fields?: object]} Step */

/**
 * What an address says of any game.
 * @param {GameState} state
 */
const recordOf = ({ variant, stalemate, start, history, white, black }) => ({
  variant,
  stalemate,
  fen: start,
  moves: history.join(" "),
  white: white.name,
  black: black.name,
});

/**
 * @param {GameState} state
 * @param {number | null} [ply] to show, if not the last
 */
export const replayAddress = (state, ply) =>
  address("coach/replay", {
    ...recordOf(state),
    result: state.result !== "*" && state.result,
    ply: ply?.toString(),
  });

/** @param {GameState} state */
const agreedResult = ({ result, reason }) =>
  reason === "resignation" || reason === "agreement" ? result : undefined;

/**
 * @param {GameState} state
 * @param {Color} from
 * @param {Partial<Pick<SentGame, "game" | "copy" | "seat">>} [keys]
 */
export const playAddress = (state, from, keys) =>
  address("play", {
    ...keys,
    from,
    ...recordOf(state),
    chooser: state.pending?.chooser,
    choices: state.pending?.moves.join(" "),
    offer: state.offer?.kind === "draw" && state.offer.by === from && "draw",
    result: agreedResult(state),
  });

/**
 * @param {string} hash as from playAddress()
 * @param {PositionWithLine} position to which its moves lead
 * @returns {SentGame | null} null if no table can have sent it
 */
export function sentGame(hash, position) {
  const asked = askedInPlay(hash);
  const { game = "", copy, seat, white = "", black = "", choices, offer, result } = asked;
  const [from, chooser] = [asked.from, asked.chooser].map((name) => COLORS.find((c) => c === name));
  const pending = chooser && { chooser, moves: (choices ?? "").split(" ") };
  const { variant, stalemate, start, odds, giver, line, moves } = position;
  const isSound =
    [game, copy ?? game].every((id) => /^[0-9a-z]+$/.test(id)) &&
    [undefined, "1-0", "0-1", "1/2-1/2"].includes(result) &&
    (pending?.moves ?? []).every((choice) => moves.some(({ uci }) => uci === choice));
  if (!from || !isSound) return null;
  return {
    ...{ hash, game, copy, seat, from, line, pending, result },
    start: { variant, stalemate, start, odds, giver },
    names: { white, black },
    offersDraw: offer === "draw",
  };
}

/**
 * @param {GameState} kept
 * @param {SentGame} sent
 */
export const hasSameTerms = (kept, { start, names }) =>
  kept.seating === "apart" &&
  !kept.imported &&
  !kept.clock &&
  kept.variant === start.variant &&
  kept.stalemate === start.stalemate &&
  kept.start === start.start &&
  COLORS.every((color) => !kept[color].level && kept[color].name === names[color]);

/**
 * @param {Start} start
 * @param {number} ply
 */
const moverAt = ({ start }, ply) => (ply % 2 ? opponent(turnOf(start)) : turnOf(start));

/**
 * How far a game has come. A move of Take Me has up to three steps: victim, capturer, promotion.
 * @param {Start} start
 * @param {string[]} moves
 * @param {SentGame["pending"]} pending
 */
function courseOf(start, moves, pending) {
  const begun = !pending ? 0 : pending.chooser === moverAt(start, moves.length) ? 2 : 1;
  const options = [...moves.map((uci) => [uci]), ...(pending ? [pending.moves] : [])];
  return { options, steps: 3 * moves.length + begun };
}

/**
 * @param {GameState} kept
 * @param {SentGame} sent
 * @returns {{fork: number, lead: number, movers: Color[]}} the first ply at which they differ, or
 *   -1; how many steps the link is ahead; and who begins each of the moves that it adds
 */
export function compare(kept, sent) {
  const ucis = sent.line.map(({ uci }) => uci);
  const here = courseOf(kept, kept.history, kept.pending);
  const there = courseOf(kept, ucis, sent.pending);
  return {
    fork: here.options.findIndex((own, ply) =>
      there.options[ply]?.every((uci) => !own.includes(uci)),
    ),
    lead: there.steps - here.steps,
    movers: there.options.map((_, ply) => moverAt(kept, ply)).slice(here.options.length),
  };
}

/** @param {GameState} state */
const actorOf = ({ pending, turn }) => pending?.chooser ?? turn;

/** @param {GameState} state */
export const lastMoverOf = ({ pending, turn }) => (pending ? turn : opponent(turn));

/** @param {string} hash as from playAddress() */
export const askedInPlay = (hash) => askedIn(hash.split("/").at(-1));

/**
 * Whether the last move, or the capture that has been begun, is this player's alone.
 * @param {GameState} state
 * @param {Color} me
 * @param {string} [opened] what the opponent's latest link held
 */
export function isUnanswered(state, me, opened = "") {
  const { moves, chooser } = askedInPlay(opened);
  const theirs = (moves?.split(" ").length ?? 0) + (chooser ? 1 : 0);
  return lastMoverOf(state) === me && theirs < state.plies + (state.pending ? 1 : 0);
}

/** @param {string} result @returns {Color | undefined} */
const loserOf = (result) => (result === "1-0" ? "black" : result === "0-1" ? "white" : undefined);

/**
 * Whether the kept game can still be made to follow a link.
 * @param {GameState} kept
 */
export const canChange = (kept) => !agreedResult(kept) && !kept.rematch;

/**
 * What a link is to the player who opens it. Only "news" and "same" are followed without a question.
 * @param {GameState} kept
 * @param {SentGame} sent
 * @param {Color} me
 * @returns {"differs" | "ended" | "for-you" | "news" | "own" | "old" | "same"}
 */
export function standingOf(kept, sent, me) {
  const { fork, lead, movers } = compare(kept, sent);
  const isOwn = sent.from === me;
  const ending = kept.result === "*" && sent.result;
  if (fork >= 0) return "differs";
  if (kept.result !== "*" && lead > 0) return "ended";
  if (lead > 0 || ending) {
    const movesForMe = lead > 0 && (actorOf(kept) === me || movers.includes(me));
    const hasOffered = kept.offer?.kind === "draw" && kept.offer.by === me;
    const endsForMe = ending && (loserOf(ending) ? loserOf(ending) === me : !hasOffered);
    return isOwn || movesForMe || endsForMe ? "for-you" : "news";
  }
  if (isOwn) return "own";
  // A resignation may have crossed a move, so that the two copies end a ply apart.
  if (agreedResult(kept) && agreedResult(kept) === sent.result) return "same";
  return lead < 0 ? "old" : agreedResult(kept) ? "ended" : "same";
}

/**
 * The next request that brings the kept game nearer to the link's, until there is none.
 * @param {GameState} kept
 * @param {SentGame} sent
 * @returns {Step | null}
 */
export function nextStep(kept, sent) {
  const { fork, lead } = compare(kept, sent);
  const { offer } = kept;
  /** @type {(color: Color, kind: string) => Step} */
  const agreeTo = (color, kind) =>
    offer?.kind === kind
      ? [opponent(offer.by), "answers", { accept: true }]
      : [color, "offers", { offer: kind }];
  if (fork >= 0) return agreeTo(lastMoverOf(kept), "takeback");
  if (kept.result !== "*") return null;
  if (lead > 0)
    return [actorOf(kept), "moves", { move: sent.line[kept.plies]?.uci ?? sent.pending?.moves[0] }];
  if (sent.result) {
    const loser = loserOf(sent.result);
    return loser ? [loser, "resignation"] : agreeTo(sent.from, "draw");
  }
  const isOfferNew = sent.offersDraw && lead === 0 && offer?.by !== sent.from;
  return isOfferNew ? [sent.from, "offers", { offer: "draw" }] : null;
}
