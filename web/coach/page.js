// The coach's front page, and the way to each of the others.

import { h } from "../common/dom.js";
import { askedIn } from "../common/place.js";
import { t } from "../common/text.js";
import "../text/coach.js";
import { analysisPage } from "./analysis.js";
import { bookPage } from "./book.js";
import { coursePage } from "./course.js";
import { endingCoursePage, endingPage } from "./ending-trainer.js";
import { endingStatsPage } from "./ending-stats.js";
import { defendPage, drillPage } from "./exercise.js";
import { explorerPage } from "./explorer.js";
import { lessonPage } from "./lessons.js";
import { myGamesPage } from "./my-games.js";
import { puzzlesPage } from "./puzzles.js";
import { repertoireDrillPage } from "./repertoire-drill.js";
import { repertoirePage } from "./repertoire.js";
import { replayPage } from "./replay.js";
import { reviewPage } from "./review.js";
import { searchPage } from "./search.js";
import { searchList } from "./searches.js";
import { addressOf, door } from "./shared.js";
import { sheetPage } from "./sheet.js";
import { studyPrintPage } from "./study-print.js";
import { studyPage } from "./study.js";

const WORKBENCH = /** @type {const} */ ({
  "my-games": "graph",
  explorer: "lens",
  repertoire: "book",
  endings: "target",
  statistics: "draw",
});

/** @param {Record<string, import("../common/icons.js").IconName>} pictures by page */
const doorsTo = (pictures) =>
  h(
    "div",
    { class: "doors" },
    ...Object.entries(pictures).map(([name, picture]) =>
      door(addressOf(name), picture, `coach.${name}`),
    ),
  );

/** The tools of a keen player have a page of their own, so that the front one stays calm. */
const workbenchPage = async () =>
  h(
    "div",
    { class: "page" },
    h("h1", {}, t("coach.workbench")),
    h("p", { class: "lead" }, t("workbench.lead")),
    doorsTo(WORKBENCH),
  );

/** @type {Record<string, CoachPage>} */
const pages = {
  analysis: analysisPage,
  book: bookPage,
  defend: defendPage,
  drill: drillPage,
  ending: endingPage,
  endings: endingCoursePage,
  explorer: explorerPage,
  learn: coursePage,
  lesson: lessonPage,
  "my-games": myGamesPage,
  puzzles: puzzlesPage,
  rehearsal: repertoireDrillPage,
  repertoire: repertoirePage,
  replay: replayPage,
  review: reviewPage,
  search: searchPage,
  sheet: sheetPage,
  statistics: endingStatsPage,
  study: studyPage,
  "study-print": studyPrintPage,
  workbench: workbenchPage,
};

const TOOLS = /** @type {const} */ ({
  puzzles: "puzzle",
  review: "graph",
  analysis: "lens",
  book: "book",
  study: "tick",
  workbench: "settings",
});

const frontPage = () =>
  h(
    "div",
    { class: "page" },
    h("h1", {}, t("nav.coach")),
    h("p", { class: "lead" }, t("coach.lead")),
    doorsTo(TOOLS),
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
