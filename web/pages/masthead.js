import { clubMemory } from "../common/club.js";
import { checkbox, choices, iconButton } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { dialog } from "../common/notices.js";
import { preferences, setPreferences } from "../common/preferences.js";
import { t } from "../common/text.js";
import { SPRITE } from "../board/pictures.js";

/** Each entry of the menu, with the pages that belong to it. */
const sections = (/** @type {boolean} */ hasClub) => ({
  play: ["", "setup", "game"],
  games: ["games"],
  // A phone has room for four, and a club's page leads on to its ladder.
  ...(hasClub ? { club: ["club", "ladder"] } : { ladder: ["ladder"] }),
  coach: ["coach"],
});

const credits = () =>
  h(
    "p",
    { class: "note" },
    t("credits.pieces"),
    " (",
    h("a", { href: SPRITE }, "CC BY-SA 3.0"),
    "). ",
    t("credits.board"),
    " (",
    h("a", { href: "/node_modules/cm-chessboard/LICENSE" }, "MIT"),
    "). ",
    t("credits.font"),
    " (",
    h("a", { href: "/node_modules/@fontsource-variable/fraunces/LICENSE" }, "OFL"),
    ").",
  );

/** @param {() => Promise<void>} redraw */
function showSettings(redraw) {
  /** @param {"sounds" | "premoves" | "forcedMoves" | "humanPace"} name */
  const toggle = (name) =>
    checkbox(t(`settings.${name}`), preferences[name], (on) => setPreferences({ [name]: on }));
  return dialog(t("settings.title"), () => [
    choices({
      legend: t("settings.language"),
      kind: "chips",
      value: preferences.language,
      options: [
        ["auto", t("settings.auto")],
        ["en", h("span", { lang: "en" }, "English")],
        ["no", h("span", { lang: "nb" }, "Norsk")],
        ["it", h("span", { lang: "it" }, "Italiano")],
      ],
      onchange: async (language) => {
        setPreferences({ language });
        await redraw();
        showSettings(redraw);
      },
    }),
    choices({
      legend: t("settings.theme"),
      kind: "chips",
      value: preferences.theme,
      options: ["auto", "light", "dark"].map((theme) => [theme, t(`settings.${theme}`)]),
      onchange: (theme) => setPreferences({ theme }),
    }),
    h("div", {}, toggle("sounds"), toggle("premoves"), toggle("forcedMoves"), toggle("humanPace")),
    credits(),
  ]);
}

/**
 * @param {string} page its name in the address
 * @param {() => Promise<void>} redraw the whole page
 */
export function showMasthead(page, redraw) {
  const links = Object.entries(sections(clubMemory().opened || page === "club")).map(
    ([section, pages]) =>
      h(
        "a",
        { href: `#/${pages[0]}`, "aria-current": pages.includes(page) && "true" },
        t(`nav.${section}`),
      ),
  );
  fill(
    /** @type {HTMLElement} */ (document.getElementById("masthead")),
    h(
      "a",
      { class: "brand", href: "#/", "aria-label": "Largesse" },
      h("img", { src: "icon.svg", alt: "" }),
      h("span", {}, "Largesse"),
    ),
    h("nav", { "aria-label": t("nav.label") }, ...links),
    iconButton("settings", t("settings.title"), () => showSettings(redraw)),
  );
}
