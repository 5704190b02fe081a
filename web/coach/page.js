// The coach's front page, and the way to each of the others.

import { h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { askedIn } from "../common/place.js";
import { t } from "../common/text.js";
import "../text/coach.js";
import { analysisPage } from "./analysis.js";
import { bookPage } from "./book.js";
import { coursePage } from "./course.js";
import { defendPage, drillPage } from "./exercise.js";
import { lessonPage } from "./lessons.js";
import { puzzlesPage } from "./puzzles.js";
import { replayPage } from "./replay.js";
import { reviewPage } from "./review.js";
import { searchPage } from "./search.js";
import { searchList } from "./searches.js";
import { addressOf } from "./shared.js";
import { sheetPage } from "./sheet.js";
import { studyPage } from "./study.js";

/** @type {Record<string, CoachPage>} */
const pages = {
  analysis: analysisPage,
  book: bookPage,
  defend: defendPage,
  drill: drillPage,
  learn: coursePage,
  lesson: lessonPage,
  puzzles: puzzlesPage,
  replay: replayPage,
  review: reviewPage,
  search: searchPage,
  sheet: sheetPage,
  study: studyPage,
};

const TOOLS = /** @type {const} */ ({
  puzzles: "puzzle",
  review: "graph",
  analysis: "lens",
  book: "book",
  study: "tick",
});

/**
 * @param {string} href
 * @param {import("../common/icons.js").IconName} picture
 * @param {string} key of its title, which `.about` follows
 */
const door = (href, picture, key) =>
  h("a", { href }, icon(picture), h("strong", {}, t(key)), h("span", {}, t(`${key}.about`)));

const frontPage = () =>
  h(
    "div",
    { class: "page" },
    h("h1", {}, t("nav.coach")),
    h("p", { class: "lead" }, t("coach.lead")),
    h(
      "div",
      { class: "doors" },
      ...Object.entries(TOOLS).map(([name, picture]) =>
        door(addressOf(name), picture, `coach.${name}`),
      ),
    ),
    h("h2", {}, t("coach.lessons")),
    h(
      "div",
      { class: "doors" },
      door(addressOf("learn"), "lesson", "learn"),
      ...["rules", "torngren", "bronstein", "odds"].map((name) =>
        door(addressOf("lesson", { name }), "lesson", `lesson.${name}`),
      ),
    ),
    searchList(),
  );

/** @type {Page} */
export const coachPage = async ([name = "", query = ""], signal) =>
  Object.hasOwn(pages, name) ? pages[name](askedIn(query), signal) : frontPage();
