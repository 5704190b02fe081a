// The solver's searches on the host: the list of them, and the words that sum one up.

import { onSite } from "../common/api.js";
import { h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { localSan, t } from "../common/text.js";
import { lookUp } from "./ask.js";
import { addressOf } from "./shared.js";

/** @param {number} count as "1.2M" */
export const countText = (count) =>
  count.toLocaleString(document.documentElement.lang, { notation: "compact" });

/** @type {[string, number][]} */
const UNITS = [
  ["year", 31557600],
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

/** @param {number} seconds */
export function timeText(seconds) {
  const [unit, length] = UNITS.find(([, each]) => seconds >= 2 * each) ?? ["second", 1];
  const format = /** @type {const} */ ({ style: "unit", unit, unitDisplay: "long" });
  return Math.round(seconds / length).toLocaleString(document.documentElement.lang, format);
}

/** @param {SearchHeading} search */
export const titleOf = ({ name, fen }) => (name ? localSan(name) : fen);

/** @param {SearchHeading} search */
export const stateText = ({ state, stage = "searching", attacker }) =>
  t(`search.${state === "running" ? stage : state}`, { name: t(attacker) });

/** @param {SearchHeading} search */
export const spentText = ({ nodes, seconds }) =>
  t("search.spent", { nodes: countText(nodes), time: timeText(seconds) });

/** @param {SearchSummary} search */
const doorTo = (search) =>
  h(
    "a",
    { href: addressOf("search", { path: search.path }) },
    icon("computer"),
    h("strong", {}, "error" in search ? search.path : titleOf(search)),
    h("span", {}, "error" in search ? search.error : `${stateText(search)} ${spentText(search)}`),
  );

/** For the front page. It stays empty for those who have no search, which is nearly everyone. */
export function searchList() {
  const list = h("div", { class: "searches" });
  /** @param {{searches: SearchSummary[]}} found */
  const show = ({ searches }) =>
    searches.length > 0 &&
    list.append(
      h("h2", {}, t("search.list")),
      h("div", { class: "doors" }, ...searches.map(doorTo)),
    );
  // A guest is refused.
  if (!onSite) lookUp("searches").then(show, () => {});
  return list;
}
