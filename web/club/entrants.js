// The host's dialogs about a tournament under way: who is here, and what it is called.

import { button, checkbox, field } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { confirmed, dialog } from "../common/notices.js";
import { t } from "../common/text.js";
import { alphabetically, Attempts, folded, form, nameField, submitButton } from "./shared.js";

/** @typedef {import("./live.js").LiveTournament} LiveTournament */

/**
 * Latecomers and leavers. Whoever is not ticked keeps their points, and is paired no more.
 * @param {LiveTournament} live
 * @param {string[]} roster
 * @param {Phone[]} phones
 */
export function askAttendance(live, roster, phones) {
  const attempts = new Attempts();
  const list = h("div", { class: "attendance" });
  const newcomer = nameField(t("club.attendance.add"), roster);
  let queue = Promise.resolve();

  /**
   * Quick ticks wait their turn. The list is drawn again only if it does not show what happened.
   * @param {{name: string, away?: boolean, wooden?: boolean}} player
   * @param {boolean} [isTyped]
   */
  function set(player, isTyped) {
    queue = queue.then(async () => {
      await attempts.run(() => live.request("POST", "/players", { players: [player] }));
      if (isTyped || attempts.element.hasChildNodes()) draw();
    });
  }
  function draw() {
    const { players } = live.event;
    const names = [...new Set([...roster, ...players.map(({ name }) => name)])].sort(
      alphabetically,
    );
    const rows = names.map((name) => {
      const { away = true, wooden = false } = players.find((player) => player.name === name) ?? {};
      const here = checkbox(name, !away, (on) => set({ name, away: !on }));
      const isAway = () => !here.querySelector("input")?.checked;
      const hasPhone =
        phones.some((phone) => phone.admitted && phone.name === name) || name === live.event.giver;
      return h(
        "div",
        {},
        here,
        hasPhone &&
          checkbox(t("club.wooden"), wooden, (on) => set({ name, wooden: on, away: isAway() })),
      );
    });
    refill(list, ...rows);
  }
  async function add() {
    const name = newcomer.input.value;
    const isKnown = [...roster, ...live.event.players.map((player) => player.name)].some(
      (known) => folded(known) === folded(name),
    );
    if (!isKnown && !(await confirmed(t("club.attendance.new", { name }), t("club.enrol")))) return;
    newcomer.input.value = "";
    set({ name, away: false }, true);
  }
  draw();
  return dialog(t("club.attendance"), (close) => [
    h("p", { class: "note" }, t("club.attendance.note")),
    list,
    form("add-one", add, newcomer.element, h("button", {}, t("club.add.go"))),
    attempts.element,
    h(
      "div",
      { class: "row end" },
      button(t("action.done"), () => queue.then(close), { class: "primary" }),
    ),
  ]);
}

/** @param {LiveTournament} live */
export function askName(live) {
  const attempts = new Attempts();
  const input = h("input", { type: "text", maxlength: 40, required: true, value: live.event.name });
  return dialog(t("club.rename"), (close) => [
    form(
      "stack",
      () => attempts.run(() => live.request("PATCH", "", { name: input.value }).then(close)),
      field(t("club.new.title"), input),
      attempts.element,
      h("div", { class: "row end" }, submitButton(t("club.save"))),
    ),
  ]);
}
