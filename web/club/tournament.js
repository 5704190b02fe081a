// A tournament's page: for the host to run it, and for anyone to follow it.

import { get } from "../common/api.js";
import { button, checkbox, link } from "../common/controls.js";
import { fill, h, refill } from "../common/dom.js";
import { confirmed, dialog } from "../common/notices.js";
import { t } from "../common/text.js";
import { isRefusal } from "../game/contact.js";
import { boardNotes, Boards } from "./boards.js";
import { hasTiebreak } from "./cross-table.js";
import { askAttendance, askName } from "./entrants.js";
import { Joining } from "./joining.js";
import { LiveTournament } from "./live.js";
import { askResult } from "./results.js";
import {
  Attempts,
  changeDetector,
  clubAddress,
  oddsText,
  playerLink,
  pointsText,
  scoreline,
  send,
  termsText,
  tournamentPath,
} from "./shared.js";
import { giversBoards } from "./simul.js";
import { setUpFigure } from "./slips.js";

/** @param {Tournament} event */
function standingsTable(event) {
  const headings = [
    t("games.player"),
    t("club.points"),
    hasTiebreak(event) ? t(`club.tiebreak.${event.system}`) : t("nav.games"),
  ];
  const rows = event.players.map(({ rank, name, points, tiebreak, wins, draws, losses, away }) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        h("span", { class: "place-number" }, event.round > 0 && String(rank)),
        playerLink(name),
        away && h("small", {}, ` ${t("club.away")}`),
      ),
      h("td", {}, h("strong", {}, pointsText(points))),
      h(
        "td",
        {},
        (hasTiebreak(event) ? tiebreak : wins + draws + losses).toLocaleString(
          document.documentElement.lang,
        ),
      ),
    ),
  );
  return h(
    "table",
    { class: "standings" },
    h("thead", {}, h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", {}, ...rows),
  );
}

class TournamentView {
  #attempts = new Attempts();
  #heading = h("div", { class: "stack title" });
  #actions = h("div", { class: "row" });
  #notes = h("div", { class: "stack", role: "status" });
  #standings = h("div", {});
  #earlier = h("ul", { class: "entries wide" });
  #past = h("details", {}, h("summary", {}, t("club.earlier")), this.#earlier);
  #detectors = {
    actions: changeDetector(),
    notes: changeDetector(),
    standings: changeDetector(),
    earlier: changeDetector(),
  };
  #live;
  #table;
  #boards;

  /**
   * @param {LiveTournament} live
   * @param {TableInfo} table
   * @param {AbortSignal} signal
   */
  constructor(live, table, signal) {
    this.#live = live;
    this.#table = table;
    this.#boards = new Boards(live, signal, table.host ? this.#settle : undefined);
    this.joining = table.host ? new Joining(table, signal, live.enter) : undefined;
    this.element = h(
      "div",
      { class: "page club" },
      this.#heading,
      this.#actions,
      this.#attempts.element,
      this.joining?.requests,
      h(
        "div",
        { class: "with-aside" },
        h("div", { class: "stack" }, this.#notes, this.#boards.element, this.#past),
        h(
          "div",
          { class: "stack loose" },
          h("section", { class: "stack" }, h("h2", {}, t("club.standings")), this.#standings),
          table.lan && this.joining?.code,
        ),
      ),
    );
    live.onChange = () => this.#draw();
    this.#draw();
    if (table.host) live.pairUnasked();
  }

  /** @param {Pairing} pairing */
  #settle = async (pairing) => {
    const live = this.#live;
    const { id, variant } = live.event;
    const { game, board, white, black, wooden, giver, result } = pairing;
    const isUnplayed = result === "*" && live.boards.get(game)?.plies === 0;
    const action = giversBoards(live).includes(pairing)
      ? link(t("club.simul.here"), clubAddress("simul", { id, game }))
      : isUnplayed && !wooden && link(t("club.open-game"), `#/game/${game}`);
    const slip = isUnplayed && giver && setUpFigure(pairing, variant, this.#table);
    await askResult(`${t("club.board", { board })}: ${white} – ${black}`, pairing, {
      table: this.#table,
      action,
      slip,
    });
    await live.refresh();
  };

  /**
   * It names the version that the host saw, so a second tap or a second tab does nothing twice.
   * @param {string} method
   * @param {string} route
   * @param {object} [body]
   * @param {[string, string]} [question] and its yes
   */
  #change(method, route, body, question) {
    const { version } = this.#live.event;
    return this.#attempts.run(async () => {
      if (question && !(await confirmed(...question))) return;
      try {
        await this.#live.request(method, route, { version, ...body });
      } catch (error) {
        if (!isRefusal(error, "changed")) throw error;
        await this.#live.refresh();
        this.#attempts.say(t("club.changed"));
      }
    });
  }

  #undo = () => {
    const { pairings, round } = this.#live.event;
    const begun = pairings.filter(
      (each) =>
        each.round === round && (each.result !== "*" || this.#live.boards.get(each.game)?.plies),
    );
    const question =
      begun.length > 0 ? t("club.undo.played", { n: begun.length }) : t("club.undo.question");
    return this.#change("DELETE", "/rounds", {}, [question, t("club.undo")]);
  };

  #finish = () => {
    const open = this.#live.inPlay.length;
    return this.#change(
      "PATCH",
      "",
      { finished: true },
      open > 0 ? [t("club.finish.question", { n: open }), t("club.finish")] : undefined,
    );
  };

  #remove = () =>
    this.#attempts.run(async () => {
      const { id, name } = this.#live.event;
      if (!(await confirmed(t("club.delete.question", { name }), t("games.delete")))) return;
      await send("DELETE", tournamentPath(id));
      location.replace("#/club");
    });

  #more = async () => {
    const { finished, round } = this.#live.event;
    /** @type {(() => unknown) | undefined} */
    const chosen = await dialog(t("action.more"), (close) => [
      h(
        "div",
        { class: "menu" },
        !finished &&
          round > 0 &&
          button(t("club.undo"), () => close(this.#undo), { icon: "takeback" }),
        button(t("club.rename"), () => close(() => askName(this.#live)), { icon: "edit" }),
        finished
          ? button(
              t("club.reopen"),
              () => close(() => this.#change("PATCH", "", { finished: false })),
              { icon: "forward" },
            )
          : button(t("club.finish"), () => close(this.#finish), { icon: "resign" }),
        button(t("club.delete"), () => close(this.#remove), { icon: "bin" }),
      ),
    ]);
    chosen?.();
  };

  /** What moves the evening on. */
  #pairingButtons() {
    const { event, inPlay, free } = this.#live;
    const { id, system, round, finished, complete, automatic } = event;
    /** @type {(label: string, late?: boolean, kind?: string) => HTMLElement} */
    const pair = (label, late, kind = "primary") =>
      button(label, () => this.#change("POST", "/rounds", { late }), { class: kind });
    if (finished) return [];
    if (system === "open")
      return [
        free.length >= 2 && pair(t("club.pair.free")),
        checkbox(t("club.pair.automatic"), automatic, (on) =>
          this.#change("PATCH", "", { automatic: on, version: null }),
        ),
      ];
    const [first] = giversBoards(this.#live);
    const canPairLate =
      round > 0 && inPlay.length > 0 && !complete && free.length >= (system === "simul" ? 1 : 2);
    const next =
      complete && round > 0
        ? button(t("club.finish"), this.#finish, { class: "primary" })
        : pair(t("club.pair.round", { round: round + 1 }));
    return [
      inPlay.length === 0 && next,
      first &&
        link(t("club.simul.play"), clubAddress("simul", { id, game: first.game }), {
          class: "button primary",
        }),
      canPairLate && pair(t("club.pair.late"), true, ""),
    ];
  }

  #actionButtons() {
    const { id, round, finished } = this.#live.event;
    const { host } = this.#table;
    const attendance = () =>
      this.#attempts.run(async () =>
        askAttendance(this.#live, (await get("club")).names, this.joining?.phones ?? []),
      );
    return [
      ...(host
        ? this.#pairingButtons()
        : [link(t("action.to-club"), clubAddress("join"), { icon: "back" })]),
      host && !finished && button(t("club.attendance"), attendance, { icon: "together" }),
      host &&
        !finished &&
        round > 0 &&
        link(t("club.slips"), clubAddress("slips", { id }), { icon: "print" }),
      round > 0 && link(t("club.table"), clubAddress("table", { id })),
      host && link(t("club.projector"), clubAddress("projector", { id })),
      host && button(t("action.more"), this.#more, { icon: "more" }),
    ];
  }

  /** @param {Pairing} pairing */
  #earlierRow(pairing) {
    const { game, white, black, round, result } = pairing;
    const names = `${white} – ${black}`;
    const about = [
      this.#live.event.system !== "open" && t("club.round", { round }),
      oddsText(pairing),
    ];
    return h(
      "li",
      {},
      h(
        "div",
        {},
        h("a", { href: `#/game/${game}` }, names),
        h("small", {}, about.filter(Boolean).join(" · ")),
      ),
      h("strong", { class: "scoreline" }, scoreline(result)),
      this.#table.host &&
        button(t("club.correct"), () => this.#settle(pairing), {
          "aria-label": `${t("club.correct")}: ${names}`,
          "data-key": game,
        }),
    );
  }

  #draw() {
    const { event, current, inPlay, free, contact } = this.#live;
    const { name, round, finished, complete, automatic } = event;
    const isNew = this.#detectors;
    const earlier = event.pairings
      .filter((pairing) => pairing.game && !current.includes(pairing))
      .reverse();
    const hint =
      this.#table.host &&
      !finished &&
      (round === 0
        ? t("club.hint.begin")
        : inPlay.length > 0 && t("club.hint.results", { n: inPlay.length }));
    fill(this.#heading, h("h1", {}, name), h("p", { class: "lead" }, termsText(event)));
    if (
      isNew.actions([
        round,
        finished,
        complete,
        automatic,
        inPlay.length > 0,
        Math.min(free.length, 2),
        giversBoards(this.#live)[0]?.game,
      ])
    )
      refill(this.#actions, ...this.#actionButtons());
    if (isNew.notes([contact, free, hint, round]))
      fill(this.#notes, ...boardNotes(this.#live), hint && h("p", { class: "note" }, hint));
    if (isNew.standings([event.players, round > 0])) fill(this.#standings, standingsTable(event));
    if (isNew.earlier(earlier))
      refill(this.#earlier, ...earlier.map((pairing) => this.#earlierRow(pairing)));
    this.#past.hidden = earlier.length === 0;
    this.#boards.draw();
  }
}

/** @type {ClubPage} */
export async function tournamentPage({ id }, signal, table) {
  const view = new TournamentView(await LiveTournament.open(id, signal), table, signal);
  await view.joining?.ready;
  return view.element;
}
