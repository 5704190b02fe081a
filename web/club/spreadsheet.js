// Names as they come out of a spreadsheet, and tables that go into one.

import { dsvFormat } from "../../node_modules/d3-dsv/dist/d3-dsv.mjs";

export const NO_COLUMN = -1;
const MAX_NAME_LENGTH = 40;
const DELIMITERS = "\t;,";

/** Headings in the three languages, in lower case and with only their letters. */
const HEADINGS = {
  first: /^(first|given|fore)(names?)?$|^fornavn$/,
  surname: /^(last|sur|family)(names?)?$|^etternavn$|^cognome$/,
  name: /^(full|player|pupil|student)?s?names?$|^(player|pupil|student)s?$|^(fullt|elev)?navn$|^elev(er)?$|^spillere?$|^nom[ei]$|^nominativo$|^(nomee?cognome|cognomee?nome)$|^alunn[oaie]$|^student[ei]$|^giocator[ei]$/,
  rating: /rating|^elo|elo$|^styrke$|^punteggio$/,
};

const TOTAL = /^(total[et]?|sum|somma|average|snitt|media):?$/i;

/** What a spreadsheet would take for the start of a formula. */
const FORMULA = /^[=+\-@\t\r＝＋－＠]/;

/** @param {string} cell */
function tidy(cell) {
  const text = cell
    .normalize()
    .replace(/[\s\u200b]+/g, " ")
    .trim();
  return text[0] === "'" && FORMULA.test(text.slice(1)) ? text.slice(1) : text;
}

/**
 * The cells of pasted or saved text, parted by whichever of tab, semicolon and comma parts most rows.
 * @param {string} text
 */
export function readRows(text) {
  const lines = text.replace(/"[^"]*"/g, "").split(/[\r\n]+/);
  // Commas also stand within names, so they must part clearly more.
  const parted = [...DELIMITERS].map(
    (each) => lines.filter((line) => line.includes(each)).length / (each === "," ? 2 : 1),
  );
  const format = dsvFormat(DELIMITERS[parted.indexOf(Math.max(...parted))]);
  const rows = format.parseRows(text.replace(/^\ufeff/, "")).map((row) => row.map(tidy));
  const filled = rows.filter((row) => row.some(Boolean));
  const isOneList =
    filled.length === 1 && filled[0].filter(isName).length > 2 && guessLayout(filled).heading < 0;
  return isOneList ? filled[0].map((name) => [name]) : rows;
}

/** @param {string} cell */
const isName = (cell) => /\p{L}/u.test(cell) && !/^\d+ ?\p{L}$|@.*\./u.test(cell);

/**
 * @param {string} cell
 * @returns {number | undefined} 0 for none, and nothing for what is no rating
 */
function ratingIn(cell) {
  if (/^([-–—?0]|n\/?a|null|none|unrated|)$/i.test(cell)) return 0;
  const [, thousands = "", rest] = /^(?:(\d)[ .,'’]?)?(\d{3})(?:[.,]0{1,2})?$/.exec(cell) ?? [];
  const rating = /^[\d.,]+e\+?\d+$/i.test(cell)
    ? Math.round(Number(cell.replace(",", ".")))
    : Number(thousands + rest);
  return rating >= 100 && rating <= 4000 ? rating : undefined;
}

/** @typedef {{heading: number, name: number, surname: number, rating: number}} Layout A row, and columns. */

/**
 * @param {string[]} row
 * @param {RegExp} heading
 */
const columnOf = (row, heading) =>
  row.findIndex((cell) => heading.test(cell.toLowerCase().replace(/\(.*\)|\P{L}/gu, "")));

/**
 * By the headings if there are any, and else by what the columns hold.
 * @param {string[][]} rows
 * @returns {Layout}
 */
export function guessLayout(rows) {
  const headed = rows.slice(0, 12).map((row, heading) => {
    const [first, surname, whole, rating] = Object.values(HEADINGS).map((words) =>
      columnOf(row, words),
    );
    const name = [first, whole, surname].find((column) => column !== NO_COLUMN) ?? NO_COLUMN;
    const isWhole = name === whole && (surname === NO_COLUMN || /full/i.test(row[whole]));
    const hasHalves = first === NO_COLUMN || surname !== NO_COLUMN || whole === NO_COLUMN;
    return {
      heading,
      name: hasHalves ? name : whole,
      surname: isWhole || name === surname ? NO_COLUMN : surname,
      rating,
    };
  });
  const found = headed.find(({ name }) => name !== NO_COLUMN);
  if (found) return found;
  const width = Math.max(0, ...rows.map((row) => row.length));
  const columns = Array.from({ length: width }, (_, column) =>
    rows.map((row) => row[column]).filter(Boolean),
  );
  const [name = 0, next] = [...columns.keys()].filter(
    (column) => columns[column].filter(isName).length > columns[column].length / 2,
  );
  // A column of classes or groups repeats itself, and years of birth lie close together.
  const isSurname = next === name + 1 && new Set(columns[next]).size > columns[next].length / 2;
  const rating = columns.findIndex(
    (cells, column) =>
      column > name &&
      cells.every((cell) => ratingIn(cell) !== undefined) &&
      cells.some((cell) => ratingIn(cell) && !/^20[0-3]\d$/.test(cell)),
  );
  return { heading: -1, name, surname: isSurname ? next : NO_COLUMN, rating };
}

/**
 * @typedef {object} Listed
 * @property {number} row from 1
 * @property {string} name
 * @property {number} [rating]
 * @property {{kind: "letters" | "long" | "rating", value: string}} [fault]
 */

/**
 * @param {string[][]} rows
 * @param {Layout} layout
 * @returns {Listed[]}
 */
export const playersIn = (rows, layout) =>
  rows.flatMap((cells, index) => {
    const name = [cells[layout.name], cells[layout.surname]]
      .filter(Boolean)
      .join(" ")
      .replace(/^(\d+[.)]|[-•*]) /, "");
    const isHeading = index <= layout.heading || cells.join() === rows[layout.heading]?.join();
    if (isHeading || !/[\p{L}\p{N}\p{So}]/u.test(name) || TOTAL.test(name)) return [];
    const given = cells[layout.rating] ?? "";
    const rating = ratingIn(given);
    /** @type {Listed} */
    const listed = { row: index + 1, name, rating: rating || undefined };
    if (name.includes("\ufffd")) listed.fault = { kind: "letters", value: name };
    else if ([...name].length > MAX_NAME_LENGTH) listed.fault = { kind: "long", value: name };
    else if (rating === undefined) listed.fault = { kind: "rating", value: given };
    return [listed];
  });

/**
 * CSV as that language's spreadsheets open it. Text that looks like a formula gets an apostrophe.
 * @param {(string | number)[][]} rows
 * @param {string} language
 */
export function toCsv(rows, language) {
  const [delimiter, point] = language === "en" ? ",." : ";,";
  /** @param {string | number} cell */
  const written = (cell) =>
    typeof cell === "number" ? String(cell).replace(".", point) : cell.replace(FORMULA, "'$&");
  const lines = rows.map((row) => dsvFormat(delimiter).formatRows([row.map(written)]));
  return `\ufeff${lines.join("\r\n")}\r\n`;
}
