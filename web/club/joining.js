// The host's side of joining: the one code to scan, and the phones that wait to be admitted.

import { onSite } from "../common/api.js";
import { button, link } from "../common/controls.js";
import { fill, h, refill } from "../common/dom.js";
import { t } from "../common/text.js";
import { linkTo, qrCode } from "../links/card.js";
import { Attempts, changeDetector, clubAddress, every, paperHeading, send } from "./shared.js";

const POLL_MS = 2000;

/** @param {string} lan */
export async function joinCode(lan) {
  const address = linkTo("#/club", lan);
  return h("div", { class: "join-code" }, await qrCode(address), h("p", {}, address));
}

export class Joining {
  requests = h("div", { class: "stack" });
  code = h("section", { class: "stack" });
  /** @type {Phone[]} */
  phones = [];
  #attempts = new Attempts();
  #hasChanged = changeDetector();
  #onChange;

  /**
   * @param {TableInfo} table
   * @param {AbortSignal} signal
   * @param {(admitted: string[]) => unknown} onChange after the host's answer
   */
  constructor({ lan }, signal, onChange) {
    this.#onChange = onChange;
    this.ready = lan ? this.#open(lan, signal) : undefined;
    if (!lan && !onSite) fill(this.code, h("p", { class: "note" }, t("club.join.needs-lan")));
  }

  /**
   * @param {string} lan
   * @param {AbortSignal} signal
   */
  async #open(lan, signal) {
    const [code] = await Promise.all([joinCode(lan), this.#poll()]);
    fill(
      this.code,
      h("h2", {}, t("club.join.title")),
      code,
      h(
        "div",
        { class: "row" },
        link(t("club.join.poster"), clubAddress("poster"), { icon: "print" }),
      ),
    );
    // Without contact the next poll tries again, and whatever the host does says why it fails.
    every(POLL_MS, signal, () => document.hidden || this.#poll().catch(() => {}));
  }

  async #poll() {
    /** @type {{phones: Phone[]}} */
    const { phones } = await send("GET", "phones");
    const { names = [] } = phones.some(({ admitted }) => !admitted)
      ? await send("GET", "club")
      : {};
    this.phones = phones;
    if (this.#hasChanged([phones, names])) this.#draw(names);
  }

  /**
   * @param {Phone[]} phones
   * @param {boolean} accept
   */
  #answer(phones, accept) {
    return this.#attempts.run(async () => {
      const admitted = [];
      try {
        for (const { code, name } of phones) {
          await send("POST", "phones/answers", { code, accept });
          if (accept) admitted.push(name);
        }
      } finally {
        await this.#poll();
        await this.#onChange(admitted);
      }
    });
  }

  /** @param {string[]} names */
  #draw(names) {
    const waiting = this.phones.filter(({ admitted }) => !admitted);
    /** @param {Phone} phone */
    const warning = (phone) => {
      const twins = this.phones.filter((other) => other !== phone && other.name === phone.name);
      if (twins.some(({ admitted }) => admitted)) return t("club.phone.replaces");
      return twins.length > 0
        ? t("club.phone.contested")
        : !names.includes(phone.name) && t("club.phone.new");
    };
    const plain = waiting.filter((phone) => !warning(phone));
    const rows = waiting.map((phone) =>
      h(
        "li",
        {},
        h(
          "div",
          {},
          h("strong", {}, h("bdi", {}, phone.name), ` · ${phone.code}`),
          warning(phone) && h("small", { class: "fault" }, warning(phone)),
        ),
        button(t("club.phone.refuse"), () => this.#answer([phone], false), {
          "aria-label": `${t("club.phone.refuse")} ${phone.code}`,
          "data-key": `no ${phone.code}`,
        }),
        button(t("club.phone.admit"), () => this.#answer([phone], true), {
          class: "primary",
          "aria-label": `${t("club.phone.admit")} ${phone.code}`,
          "data-key": `yes ${phone.code}`,
        }),
      ),
    );
    if (waiting.length === 0) return fill(this.requests, this.#attempts.element);
    refill(
      this.requests,
      h(
        "section",
        { class: "stack knocking" },
        h(
          "div",
          { class: "row apart" },
          h("h2", {}, t("club.phone.waiting")),
          plain.length > 1 &&
            button(
              t("club.phone.admit-all", { n: plain.length }),
              () => this.#answer(plain, true),
              { class: "primary" },
            ),
        ),
        h("ul", { class: "entries wide" }, ...rows),
      ),
      this.#attempts.element,
    );
  }
}

/** @type {ClubPage} */
export const posterPage = async (_, __, { lan }) =>
  h(
    "div",
    { class: "page club paper poster" },
    paperHeading(t("club.join.title"), "#/club"),
    lan ? await joinCode(lan) : h("p", {}, t("club.join.needs-lan")),
    lan &&
      h(
        "ol",
        {},
        ...["network", "scan", "pick"].map((step) => h("li", {}, t(`club.join.step-${step}`))),
      ),
  );
