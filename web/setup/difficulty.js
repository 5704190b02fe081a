// What the table has chosen for a game against the computer, and why.

import { t } from "../common/text.js";

/** @param {Difficulty} choice */
function settingText({ level, odds, giver }) {
  return giver
    ? t(`adapt.${giver}-gives`, { level, odds: t(`gift.${odds}`) })
    : t("adapt.level", { level });
}

/** @param {Difficulty} choice */
export function difficultyText(choice) {
  const { first, streak, change } = choice;
  const setting = settingText(choice);
  if (first) return t("adapt.first", { setting });
  if (streak === 0) return t("adapt.drew", { setting });
  const [result, way] = streak > 0 ? ["won", "harder"] : ["lost", "easier"];
  const outcome = change * streak > 0 ? `adapt.${way}` : `adapt.no-${way}`;
  return `${t(`adapt.${result}`, { n: Math.abs(streak) })} ${t(outcome, { setting })}`;
}

/**
 * Short enough for a phone's game page.
 * @param {Difficulty} choice
 */
export const changeText = ({ change }) =>
  change === 0 ? "" : t(change > 0 ? "adapt.next-harder" : "adapt.next-easier");
