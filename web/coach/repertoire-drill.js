// The drill of a repertoire: each position that is due, line by line. Nothing needs to be proved.

import { link } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { placeKeeper } from "../common/place.js";
import { playSound } from "../common/sounds.js";
import { localSan, t } from "../common/text.js";
import { beat } from "./exercise.js";
import { ucisOf } from "./lines.js";
import { cardsOf, noteAnswer, noteFindings } from "./repertoire-moves.js";
import { addressOf } from "./shared.js";
import { Viewer } from "./viewer.js";

class Drill {
  #right = 0;
  #wrong = 0;
  #viewer;
  #color;
  #from;
  #keep;

  /**
   * @param {Viewer} viewer
   * @param {Color} color
   * @param {number | undefined} from in a drill of them all, the number of the next position
   * @param {(hash: string) => void} keep
   */
  constructor(viewer, color, from, keep) {
    this.#viewer = viewer;
    this.#color = color;
    this.#from = from;
    this.#keep = keep;
    viewer.flipped = color === "black";
    viewer.setTools(
      link(t("coach.repertoire"), addressOf("repertoire", { color }), { icon: "book" }),
    );
  }

  async next() {
    const viewer = this.#viewer;
    const cards = cardsOf(this.#color);
    const left =
      this.#from === undefined
        ? cards.filter(({ due }) => due <= Date.now())
        : cards.slice(this.#from);
    const [card] = left;
    this.#keep(addressOf("rehearsal", { color: this.#color, from: this.#from?.toString() }));
    refill(
      viewer.panel,
      h(
        "p",
        {},
        t("rehearsal.count", { right: this.#right, wrong: this.#wrong, left: left.length }),
      ),
    );
    if (card) return this.#pose(card);
    viewer.canMove = () => false;
    viewer.onShow = () => this.#finish(cards);
    await (viewer.start.start ? viewer.goTo(viewer.ply) : viewer.open({}));
  }

  /** @param {{due: number}[]} cards */
  #finish(cards) {
    const soonest = new Date(Math.min(...cards.map(({ due }) => due)));
    const when = () =>
      soonest.toLocaleString(document.documentElement.lang, {
        dateStyle: "medium",
        timeStyle: "short",
      });
    playSound("end");
    this.#viewer.status.show({
      tone: "over",
      headline: t("rehearsal.done"),
      detail: cards.length > 0 ? t("rehearsal.next", { when: when() }) : t("repertoire.empty"),
    });
  }

  /** @param {import("./repertoire-moves.js").Station} card */
  async #pose({ key, line, branches }) {
    const viewer = this.#viewer;
    const expected = ucisOf(branches);
    let hasSlipped = false;
    let isAnswered = false;
    const isThere = () => viewer.ply === line.length && !isAnswered;
    viewer.canMove = isThere;
    viewer.onShow = (position) => {
      if (isAnswered) return;
      if (!isThere()) return viewer.showEarlier();
      if (position.moves.length > 1) return viewer.status.show({ headline: t("rehearsal.ask") });
      noteFindings(this.#color, key, [{ uci: expected[0], isForced: true }]);
      return this.next();
    };
    viewer.onMove = async (uci) => {
      if (!expected.includes(uci)) {
        if (!hasSlipped) this.#count(key, false);
        hasSlipped = true;
        viewer.point(...expected);
        const moves = branches.map(({ san }) => localSan(san)).join(", ");
        return viewer.status.show({
          tone: "urgent",
          headline: t("rehearsal.wrong"),
          detail: t("rehearsal.yours", { moves }),
        });
      }
      if (!hasSlipped) this.#count(key, true);
      isAnswered = true;
      if (this.#from !== undefined) this.#from++;
      viewer.status.show({ tone: "over", headline: t("exercise.right") });
      await viewer.play([uci]);
      await beat();
      await viewer.attempt(() => this.next());
    };
    await viewer.open({ moves: ucisOf(line).join(" ") });
  }

  /**
   * @param {string} key
   * @param {boolean} wasRight
   */
  #count(key, wasRight) {
    noteAnswer(this.#color, key, wasRight);
    if (wasRight) this.#right++;
    else this.#wrong++;
  }
}

/** @type {CoachPage} */
export async function repertoireDrillPage(asked, signal) {
  const viewer = new Viewer(t("coach.rehearsal"), signal);
  const from = /^\d+$/.test(asked.from) ? Number(asked.from) : undefined;
  await new Drill(
    viewer,
    asked.color === "black" ? "black" : "white",
    from,
    placeKeeper(signal),
  ).next();
  return viewer.element;
}
