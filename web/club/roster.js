// The roster, and what can be done to a player: renaming, merging, retiring.

import { get } from "../common/api.js";
import { noteRoster } from "../common/club.js";
import { button, field, iconButton, link, menu } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { confirmed, dialog } from "../common/notices.js";
import { language } from "../common/preferences.js";
import { saveFile } from "../common/save.js";
import { t } from "../common/text.js";
import { isRefusal } from "../game/contact.js";
import { askPlayers } from "./add-players.js";
import {
  alphabetically,
  Attempts,
  form,
  playerLink,
  ratingInput,
  send,
  submitButton,
} from "./shared.js";
import { toCsv } from "./spreadsheet.js";

/**
 * Gives the name that the player now has, unless the host thought better of it.
 * @param {string} from
 * @param {string} to
 * @returns {Promise<string | undefined>}
 */
async function merge(from, to) {
  if (await confirmed(t("club.merge.question", { from, to }), t("club.merge")))
    return (await send("POST", "renamings", { from, to, merge: true })).name;
}

/**
 * @param {string} from
 * @param {string} to
 */
const rename = (from, to) =>
  send("POST", "renamings", { from, to }).then(
    ({ name }) => String(name),
    (error) => (isRefusal(error, "name-taken") ? merge(from, to) : Promise.reject(error)),
  );

/**
 * @param {Member} player on the roster if it says whether they have retired
 * @param {Member[]} members
 * @param {Phone} [phone]
 * @returns {Promise<string | undefined>} their name, if anything was changed
 */
export function editPlayer(player, members, phone) {
  const { name, retired, games } = player;
  const isMember = retired !== undefined;
  const attempts = new Attempts();
  const newName = h("input", {
    type: "text",
    maxlength: 40,
    required: true,
    value: name,
    autocomplete: "off",
  });
  const rating = ratingInput(player.rating);
  const others = members
    .map((each) => each.name)
    .filter((other) => other !== name)
    .sort(alphabetically);
  return dialog(name, (close) => {
    /** @param {() => Promise<string | undefined>} work */
    const attempt = (work) =>
      attempts.run(async () => {
        const now = await work();
        if (now) close(now);
      });
    /** @type {(label: string, method: string, path: string, body: object) => HTMLElement} */
    const action = (label, method, path, body) =>
      button(label, () => attempt(() => send(method, path, body).then(() => name)));
    async function save() {
      if (Number(rating.value) !== (player.rating ?? 0))
        await send("PATCH", "player", { name, rating: Number(rating.value) });
      return newName.value === name ? name : rename(name, newName.value);
    }
    return [
      form(
        "stack",
        () => attempt(save),
        field(t("club.add.name"), newName),
        isMember && field(t("club.rating"), rating),
        isMember && h("p", { class: "note" }, t("club.rating.note")),
        h("div", { class: "row end" }, submitButton(t("club.save"))),
      ),
      others.length > 0 &&
        menu(
          t("club.merge.with"),
          "",
          [["", "–"], ...others.map((other) => /** @type {[string, string]} */ ([other, other]))],
          (to) => to && attempt(() => merge(name, to)),
        ),
      h(
        "div",
        { class: "row" },
        isMember
          ? action(t(retired ? "club.bring-back" : "club.retire"), "PATCH", "player", {
              name,
              retired: !retired,
            })
          : action(t("club.enrol"), "POST", "players", { players: [name] }),
        isMember && games === 0 && action(t("club.remove"), "DELETE", "player", { name }),
        phone &&
          action(t("club.phone.send-away"), "POST", "phones/answers", {
            code: phone.code,
            accept: false,
          }),
      ),
      attempts.element,
    ];
  });
}

/** @returns {Promise<{players: Member[], others: Member[], phones: Phone[], phoneOf: (name: string) => Phone | undefined}>} */
export async function loadRoster() {
  const [roster, { phones }] = await Promise.all([get("players"), get("phones")]);
  /** @param {string} name */
  const phoneOf = (name) =>
    phones.find((/** @type {Phone} */ phone) => phone.admitted && phone.name === name);
  return { ...roster, phones, phoneOf };
}

/** @param {Member[]} players */
function saveRoster(players) {
  const rows = players.map(({ name, rating, games }) => [name, rating ?? "", games]);
  const headings = [t("club.add.name"), t("club.add.rating"), t("nav.games")];
  saveFile(`${t("club.players")}.csv`, "text/csv", toCsv([headings, ...rows], language()));
}

/** @type {ClubPage} */
export async function rosterPage() {
  const attempts = new Attempts();
  const lists = h("div", { class: "stack loose" });
  let roster = await loadRoster();
  async function reload() {
    roster = await loadRoster();
    draw();
  }
  /** @param {Promise<unknown>} change */
  const after = (change) => change.then(() => attempts.run(reload));
  const active = () => roster.players.filter(({ retired }) => !retired);

  /** @param {Member} player */
  function row(player) {
    const { name, games, rating } = player;
    const phone = roster.phoneOf(name);
    const facts = [
      t("club.games", { n: games }),
      rating && t("club.rated", { rating: String(rating) }),
      phone && t("club.phone.has"),
    ];
    return h(
      "li",
      {},
      h("div", {}, playerLink(name), h("small", {}, facts.filter(Boolean).join(" · "))),
      iconButton(
        "edit",
        t("club.edit", { name }),
        () => after(editPlayer(player, roster.players, phone)),
        { "data-key": name },
      ),
    );
  }
  /** @type {(players: Member[], title?: string, note?: string) => Child} */
  const section = (players, title, note) =>
    players.length > 0 &&
    h(
      "section",
      { class: "stack" },
      title && h("h2", {}, title),
      note && h("p", { class: "note" }, note),
      h(
        "ul",
        { class: "entries" },
        ...players.sort((a, b) => alphabetically(a.name, b.name)).map(row),
      ),
    );
  /** For an evening at a new address, or on wooden boards. */
  async function sendAllAway() {
    if (!(await confirmed(t("club.phone.all-question"), t("club.phone.all-away")))) return;
    for (const { code } of (await loadRoster()).phones)
      await send("POST", "phones/answers", { code, accept: false });
  }
  function draw() {
    noteRoster(roster.players.map(({ name }) => name));
    refill(
      lists,
      section(active()) || h("p", { class: "lead" }, t("club.players.none")),
      section(roster.others, t("club.others"), t("club.others.note")),
      section(
        roster.players.filter(({ retired }) => retired),
        t("club.retired"),
      ),
      roster.phones.length > 0 &&
        button(t("club.phone.all-away"), () => attempts.run(() => sendAllAway().then(reload))),
    );
  }
  draw();
  return h(
    "div",
    { class: "page club" },
    h(
      "div",
      { class: "heading" },
      h("h1", {}, t("club.players")),
      link(t("club.back"), "#/club", { icon: "back" }),
      button("CSV", () => saveRoster(active()), { icon: "download" }),
      button(t("club.add"), () => after(askPlayers(roster.players.map(({ name }) => name))), {
        class: "primary",
      }),
    ),
    attempts.element,
    lists,
  );
}
