import { post, problemText } from "../common/api.js";
import { button, field } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { t } from "../common/text.js";
import { variantMenu } from "./shared.js";

const FEN = /^[\dkqrbnp]+(\/[\dkqrbnp]+){7} .*$/i;

/**
 * A form that takes a game as PGN or bare moves, or a position as FEN.
 * @param {string} action the button's label
 * @param {(record: GameRecord) => unknown} onRecord
 */
export function pasteForm(action, onRecord, variant = "antichess") {
  const text = h("textarea", { rows: 7, spellcheck: "false", placeholder: "1. e3 b5 …" });
  const problem = h("div", { role: "alert" });
  async function read() {
    const pasted = text.value.trim();
    try {
      const pgn = FEN.test(pasted) ? `[FEN "${pasted}"] *` : pasted;
      onRecord(await post("record", { pgn, variant }));
    } catch (error) {
      fill(problem, h("p", { class: "verdict wrong" }, problemText(error)));
    }
  }
  return h(
    "div",
    { class: "stack" },
    field(t("paste.label"), text),
    variantMenu(variant, (chosen) => (variant = chosen)),
    h("p", { class: "note" }, t("paste.note")),
    problem,
    h("div", { class: "row end" }, button(action, read, { class: "primary" })),
  );
}
