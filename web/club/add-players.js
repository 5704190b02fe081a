// Adding players: pasted or from a file, and shown as they will be added.

import { button, checkbox, field, menu } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { dialog } from "../common/notices.js";
import { t } from "../common/text.js";
import { Attempts, folded, send } from "./shared.js";
import { guessLayout, NO_COLUMN, playersIn, readRows } from "./spreadsheet.js";

const MAX_LENGTH = 1 << 20;
/** The host refuses more. */
const MAX_PLAYERS = 500;
const MAX_COLUMNS = 40;

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
const textOf = (file) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result ?? ""));
    reader.readAsText(file.slice(0, 2 * MAX_LENGTH + 4));
  });

class Preview {
  element = h("div", { class: "stack" });
  #list = h("div", { class: "checklist" });
  /** @type {string[][]} */
  #rows = [];
  #layout = guessLayout([]);
  /** @type {Set<number>} */
  #leftOut = new Set();
  #known;

  /** @param {string[]} known */
  constructor(known) {
    this.#known = new Set(known.map(folded));
  }

  get chosen() {
    return playersIn(this.#rows, this.#layout).filter(({ row }) => !this.#leftOut.has(row));
  }

  /** @param {string} text */
  read(text) {
    const isText = !text.includes("\0");
    const rows = isText && text.length <= MAX_LENGTH ? readRows(text) : [];
    const isLong =
      text.length > MAX_LENGTH || rows.filter((row) => row.some(Boolean)).length > MAX_PLAYERS + 12;
    const problem = !isText ? t("club.add.not-text") : isLong && t("error.roster-full");
    this.#rows = problem
      ? []
      : rows.slice(0, 10 * MAX_PLAYERS).map((row) => row.slice(0, MAX_COLUMNS));
    this.#layout = guessLayout(this.#rows);
    this.#leftOut.clear();
    fill(
      this.element,
      problem && h("p", { class: "verdict wrong" }, problem),
      this.#columnMenus(),
      this.#list,
    );
    this.#showNames();
  }

  #columnMenus() {
    const width = Math.max(0, ...this.#rows.map((row) => row.length));
    const sample = this.#rows.slice(Math.max(0, this.#layout.heading));
    /** @type {[string, string][]} */
    const columns = Array.from({ length: width }, (_, column) => [
      String(column),
      `${column + 1}: ${sample.find((row) => row[column])?.[column] ?? ""}`,
    ]);
    const menus = /** @type {const} */ (["name", "surname", "rating"]).map((part) =>
      menu(
        t(`club.add.${part}`),
        String(this.#layout[part]),
        part === "name" ? columns : [[String(NO_COLUMN), "–"], ...columns],
        (column) => {
          this.#layout[part] = Number(column);
          this.#showNames();
        },
      ),
    );
    return width > 1 && h("div", { class: "thirds" }, ...menus);
  }

  #showNames() {
    const seen = new Set();
    const lines = playersIn(this.#rows, this.#layout).map(({ row, name, rating, fault }) => {
      const key = folded(name);
      const note = seen.has(key)
        ? t("club.add.twice")
        : this.#known.has(key) && t("club.add.known");
      seen.add(key);
      return h(
        "div",
        {},
        checkbox(rating ? `${name} (${rating})` : name, !this.#leftOut.has(row), (on) =>
          on ? this.#leftOut.delete(row) : this.#leftOut.add(row),
        ),
        fault
          ? h(
              "small",
              { class: "fault" },
              t(`club.add.fault-${fault.kind}`, { row, value: fault.value }),
            )
          : note && h("small", {}, note),
      );
    });
    fill(this.#list, ...lines);
  }
}

/**
 * @param {string[]} known
 * @returns {Promise<boolean | undefined>} whether any were added
 */
export function askPlayers(known) {
  const preview = new Preview(known);
  const attempts = new Attempts();
  const text = h("textarea", {
    rows: 5,
    spellcheck: "false",
    oninput: ({ target }) => preview.read(target.value),
  });
  const file = h("input", {
    type: "file",
    accept: ".csv,.tsv,.txt",
    onchange: async ({ target }) => target.files[0] && preview.read(await textOf(target.files[0])),
  });
  /** @param {(added: boolean) => void} close */
  async function add(close) {
    const { chosen } = preview;
    const { row = 0, fault } = chosen.find((each) => each.fault) ?? {};
    if (fault) return attempts.say(t(`club.add.fault-${fault.kind}`, { row, value: fault.value }));
    if (chosen.length === 0) return attempts.say(t("club.add.none"));
    await send("POST", "players", {
      players: chosen.map(({ name, rating }) => ({ name, rating })),
    });
    close(true);
  }
  return dialog(
    t("club.add"),
    (close) => [
      field(t("club.add.paste"), text),
      field(t("club.add.file"), file),
      preview.element,
      attempts.element,
      h(
        "div",
        { class: "row end" },
        button(t("action.cancel"), () => close(false)),
        button(t("club.add.go"), () => attempts.run(() => add(close)), { class: "primary" }),
      ),
    ],
    "steady",
  );
}
