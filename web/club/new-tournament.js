// Setting a tournament up.

import { get } from "../common/api.js";
import { button, checkbox, choices, field } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { recall, remember } from "../common/preferences.js";
import { t } from "../common/text.js";
import {
  alphabetically,
  Attempts,
  clubAddress,
  dateText,
  folded,
  form,
  nameField,
  ratingInput,
  send,
  submitButton,
  variantChoice,
} from "./shared.js";

const SYSTEMS = ["swiss", "round-robin", "open", "simul"];
/** Minutes, and the seconds added for each move. */
const CLOCKS = ["5+3", "10+5", "15+10"];

/** @type {ClubPage} */
export async function newTournamentPage(_, __, table) {
  /** @type {Club} */
  const { names } = await get("club");
  const terms = recall("club-terms", { system: "swiss", variant: "chess", clock: "" });
  const present = new Set(names.sort(alphabetically));
  const attempts = new Attempts();
  const title = h("input", {
    type: "text",
    maxlength: 40,
    required: true,
    value: t("club.new.name", { date: dateText(Date.now() / 1000) }),
  });
  const giver = nameField(t("club.new.giver"), names);
  const rating = ratingInput(null);
  const display = h(
    "fieldset",
    { class: "stack" },
    h("div", { class: "halves people" }, giver.element, field(t("club.rating"), rating)),
    h("p", { class: "note" }, t("club.new.giver-note")),
  );
  const clock = choices({
    legend: t("club.new.clock"),
    kind: "chips",
    value: terms.clock,
    options: ["", ...CLOCKS].map((each) => [each, each || t("clock.none")]),
    onchange: (chosen) => change({ clock: chosen }),
  });
  const list = h("div", { class: "checklist" });

  /** @param {Partial<typeof terms>} changes */
  function change(changes) {
    remember("club-terms", Object.assign(terms, changes));
    display.hidden = display.disabled = terms.system !== "simul";
    clock.hidden = !table.lan || terms.system === "simul";
  }
  /** @param {boolean} all */
  function tick(all) {
    names.forEach((name) => (all ? present.add(name) : present.delete(name)));
    fill(
      list,
      ...names.map((name) =>
        checkbox(name, all, (on) => (on ? present.add(name) : present.delete(name))),
      ),
    );
  }
  async function create() {
    const { system, variant } = terms;
    const first = system === "simul" ? [giver.input.value] : [];
    const players = [
      ...first,
      ...names.filter((name) => present.has(name) && !first.map(folded).includes(folded(name))),
    ];
    if (players.length < 2) return attempts.say(t("club.new.too-few"));
    if (first.length > 0 && rating.value)
      await send("POST", "players", {
        players: [{ name: first[0], rating: Number(rating.value) }],
      });
    const [minutes = 0, increment = 0] = clock.hidden ? [] : terms.clock.split("+").map(Number);
    const { id } = await send("POST", "tournaments", {
      name: title.value,
      system,
      variant,
      players,
      time: 60 * minutes,
      increment,
      automatic: system === "open" && Boolean(table.lan),
    });
    location.replace(clubAddress("tournament", { id }));
  }
  change({});
  tick(true);
  return h(
    "div",
    { class: "page club narrow" },
    h("h1", {}, t("club.new")),
    form(
      "stack loose",
      () => attempts.run(create),
      field(t("club.new.title"), title),
      choices({
        legend: t("club.new.system"),
        kind: "systems",
        value: terms.system,
        options: SYSTEMS.map((system) => [
          system,
          h("strong", {}, t(`club.system.${system}`)),
          h("small", {}, t(`club.system.${system}.about`)),
        ]),
        onchange: (system) => change({ system }),
      }),
      display,
      variantChoice(terms.variant, (variant) => change({ variant })),
      clock,
      h(
        "fieldset",
        { class: "stack" },
        h("legend", {}, t("club.new.who")),
        h(
          "div",
          { class: "row" },
          button(t("club.new.all"), () => tick(true)),
          button(t("club.new.nobody"), () => tick(false)),
        ),
        list,
      ),
      attempts.element,
      submitButton(t("club.new.go")),
    ),
  );
}
