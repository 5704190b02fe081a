// The position editor. The server judges each position, and says what is wrong with it.

import { post, problemText } from "../common/api.js";
import { COLORS, placement, placementText, START, turnOf } from "../common/chess.js";
import { button, checkbox, choices, field } from "../common/controls.js";
import { h, latestOnly, refill } from "../common/dom.js";
import { wholeFen } from "../common/fen.js";
import { icon } from "../common/icons.js";
import { dialog } from "../common/notices.js";
import { recall, remember } from "../common/preferences.js";
import { pieceName, t } from "../common/text.js";
import { Board } from "./board.js";
import { piecePicture } from "./pictures.js";

const PIECES = [..."wb"].flatMap((side) => [..."kqrbnp"].map((piece) => side + piece));
const WITH_CASTLING = ["chess", "giveaway", "codrus"];
const ERASER = "none";

class Editor {
  /** @type {(fen: string) => void} */
  onChange = () => {};
  #fen = "";
  #tool = "wp";
  #dragsFrom = "";
  #latest = latestOnly();
  #settings = h("div", { class: "stack" });
  #verdict = h("p", { class: "verdict", role: "status" });
  /** @type {HTMLInputElement} */
  #text = h("input", {
    type: "text",
    spellcheck: "false",
    autocapitalize: "off",
    oninput: () => this.#set(wholeFen(this.#text.value), true),
  });

  /**
   * @param {{variant: string, stalemate?: string}} rules
   * @param {string} fen
   * @param {(fen: string) => void} onDone
   * @param {AbortSignal} signal
   */
  constructor(rules, fen, onDone, signal) {
    this.rules = rules;
    this.board = new Board(signal);
    this.board.hands = this;
    this.done = button(t("editor.use"), () => onDone(this.#fen), { class: "primary" });
    this.element = h(
      "div",
      { class: "editor" },
      this.board.element,
      h(
        "div",
        { class: "stack" },
        this.#verdict,
        this.#palette(),
        this.#settings,
        field("FEN", this.#text),
        h(
          "div",
          { class: "row end" },
          button(t("editor.clear"), () => this.#set("8/8/8/8/8/8/8/8 w - - 0 1")),
          button(t("editor.reset"), () => this.#set(START)),
          this.done,
        ),
      ),
    );
    this.#set(fen);
  }

  /** @param {string} fen to go back to */
  offerToDiscard(fen) {
    const discard = button(t("editor.discard"), () => this.#set(fen));
    this.#settings.before(
      h("div", { class: "row" }, h("p", { class: "note" }, t("editor.draft")), discard),
    );
  }

  /** @param {string} square */
  press(square) {
    this.#dragsFrom = this.board.men.has(square) ? square : "";
    if (!this.#dragsFrom) this.#put(square);
    return Boolean(this.#dragsFrom);
  }

  /** @param {string} square */
  release(square) {
    if (this.#dragsFrom) this.#put(square);
  }

  /**
   * @param {string} from
   * @param {string | undefined} to off the board removes the man
   */
  drop(from, to) {
    const men = new Map(this.board.men);
    if (to) men.set(to, men.get(from));
    men.delete(from);
    this.#change({ men });
  }

  cancel() {}

  /** @param {string} square */
  #put(square) {
    const men = new Map(this.board.men);
    if (this.#tool === ERASER || men.get(square) === this.#tool) men.delete(square);
    else men.set(square, this.#tool);
    this.#change({ men });
  }

  #castling = () => (this.#fen.split(" ")[2] ?? "").replace(/[^KQkq]/g, "");

  /** @param {{men?: Map<string, string>, turn?: Color, castling?: string}} changes */
  #change({ men = placement(this.#fen), turn = turnOf(this.#fen), castling = this.#castling() }) {
    this.#set(`${placementText(men)} ${turn[0]} ${castling || "-"} - 0 1`);
  }

  /**
   * @param {string} fen
   * @param {boolean} [typed]
   */
  async #set(fen, typed = false) {
    this.#fen = fen;
    this.onChange(fen);
    if (!typed) this.#text.value = fen;
    this.board.show(fen, { animated: false });
    this.board.mark({});
    refill(this.#settings, this.#turnChoice(), this.#castlingChoice());
    let problem;
    try {
      /** @type {Position} */
      const position = await this.#latest(post("position", { ...this.rules, fen }));
      problem = position.result === "*" ? "" : t("error.already-over");
    } catch (error) {
      problem = problemText(error);
    }
    this.done.disabled = Boolean(problem);
    this.#verdict.textContent = problem || t("editor.fine");
    this.#verdict.classList.toggle("wrong", Boolean(problem));
  }

  #palette() {
    /** @type {[string, ...Child[]][]} */
    const options = PIECES.map((piece) => [
      piece,
      piecePicture(piece),
      h("span", { class: "unseen" }, pieceName(piece)),
    ]);
    options.splice(6, 0, [ERASER, icon("bin"), h("span", { class: "unseen" }, t("editor.erase"))]);
    return choices({
      legend: t("editor.palette"),
      kind: "palette",
      value: this.#tool,
      options,
      onchange: (tool) => (this.#tool = tool),
    });
  }

  #turnChoice = () =>
    choices({
      legend: t("editor.turn"),
      kind: "chips",
      value: turnOf(this.#fen),
      options: COLORS.map((color) => [color, t(color)]),
      onchange: (turn) => this.#change({ turn }),
    });

  #castlingChoice() {
    if (!WITH_CASTLING.includes(this.rules.variant)) return null;
    const boxes = [..."KQkq"].map((right) =>
      checkbox(
        `${t(right < "a" ? "white" : "black")} ${right.toLowerCase() === "k" ? "O-O" : "O-O-O"}`,
        this.#castling().includes(right),
        (allowed) => {
          const rights = [..."KQkq"].filter((each) =>
            each === right ? allowed : this.#castling().includes(each),
          );
          this.#change({ castling: rights.join("") });
        },
      ),
    );
    return h(
      "fieldset",
      {},
      h("legend", {}, t("editor.castling")),
      h("div", { class: "halves" }, ...boxes),
    );
  }
}

/** @param {string} fen */
const menOf = (fen) => fen.split(" ")[0];

/**
 * Work that was left unused, by Close, Back or a reload, is there when the editor next opens on
 * the same men, whatever the game.
 * @param {{variant: string, stalemate?: string}} rules
 * @param {string} fen to begin from
 * @returns {Promise<string | undefined>}
 */
export async function editPosition(rules, fen) {
  const closing = new AbortController();
  const left = recall("draft", { from: "", draft: "" });
  const draft = left.from === menOf(fen) ? left.draft : fen;
  /** @type {string | undefined} */
  const edited = await dialog(
    t("editor.title"),
    (close) => {
      const editor = new Editor(rules, draft, close, closing.signal);
      editor.onChange = (work) => remember("draft", { from: menOf(fen), draft: work });
      if (draft !== fen) editor.offerToDiscard(fen);
      return [editor.element];
    },
    "wide steady",
  );
  closing.abort();
  if (edited) remember("draft", {});
  return edited;
}
