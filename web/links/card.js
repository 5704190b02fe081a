// A link as it is handed over: a QR code, the system's share sheet, and text to copy.

import { post, tableInfo } from "../common/api.js";
import { button } from "../common/controls.js";
import { h, svg } from "../common/dom.js";
import { dialog, report } from "../common/notices.js";
import { t } from "../common/text.js";
import { seal } from "./format.js";

/** As in the route. A phone cannot read a denser code off another's screen. */
const MAX_QR_LENGTH = 1000;

/**
 * The address at which others find a page of this table.
 * @param {string} hash
 * @param {string | null} lan
 */
export const linkTo = (hash, lan) =>
  `${lan ? `${lan}/` : location.origin + location.pathname}${hash}`;

/** @param {string} link */
export async function qrCode(link) {
  if (link.length > MAX_QR_LENGTH) return h("p", { class: "note" }, t("link.no-qr"));
  /** @type {{rows: string[]}} */
  const { rows } = await post("qr", { text: link });
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      (run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`,
    ),
  );
  const size = rows.length + 8;
  return svg(
    "svg",
    { class: "qr", viewBox: `-4 -4 ${size} ${size}`, role: "img", "aria-label": t("share.qr") },
    svg("path", { d: runs.join("") }),
  );
}

/**
 * @param {object} card
 * @param {string} card.link
 * @param {string} card.note
 * @param {string} [card.title]
 * @param {boolean} card.withCode
 * @param {() => void} [card.onCopy]
 */
export async function linkCard({ link, note, title, withCode, onCopy }) {
  const label = title ?? t("link.label");
  const input = h("input", {
    type: "text",
    readonly: true,
    value: link,
    "aria-label": label,
    oncopy: onCopy,
  });
  const outcome = h("p", { class: "note", role: "status" });
  // The clipboard API is kept from pages on plain HTTP, which guests' pages are.
  function copy() {
    input.select();
    if (document.execCommand("copy")) outcome.textContent = t("share.copied");
  }
  return h(
    "section",
    { class: "link-card" },
    withCode && (await qrCode(link)),
    title && h("h3", {}, title),
    h("p", { class: "note" }, note),
    h("div", { class: "row" }, input, button(t("share.copy"), copy)),
    outcome,
  );
}

/**
 * Who can open a link, unless that is everyone.
 * @param {TableInfo} table
 * @param {string} link
 */
export function reachWarning({ lan }, link = location.href) {
  const isLocal = /^(127\.[\d.]+|localhost|\[::1\])$/.test(new URL(link).hostname);
  const reach = lan ? t("link.reach-lan") : isLocal && t("link.reach-local");
  return reach && h("p", { class: "note reach" }, `${reach} ${t("link.reach-paste")}`);
}

/**
 * Shows a page's address as a link that holds it all.
 * @param {string} title
 * @param {string} note
 * @param {string} hash
 * @param {() => void} [onSent] once the player has taken the link, or says that it has gone
 */
export async function share(title, note, hash, onSent) {
  const token = seal(hash);
  if (!token) return dialog(title, () => [h("p", {}, t("link.too-long"))]);
  const table = await tableInfo().catch(report);
  if (!table) return;
  const link = linkTo(`#/link/${token}`, table.lan);
  const card = await linkCard({ link, note, withCode: true, onCopy: onSent }).catch(report);
  if (!card) return;
  const canShare = "share" in navigator;
  const isSent = await dialog(
    title,
    (close) => {
      const done = () => close(true);
      // The player has backed out of the system's sheet, or it has failed. Copy is still there.
      const send = () => navigator.share({ url: link }).then(done, () => {});
      const chief = { class: "primary", autofocus: true };
      return [
        card,
        reachWarning(table, link),
        h(
          "div",
          { class: "row end" },
          button(t("action.done"), done, canShare ? {} : chief),
          canShare && button(t("link.share-with"), send, chief),
        ),
      ];
    },
    "sharing",
  );
  if (isSent) onSent?.();
}

/**
 * @param {"position" | "game" | "study" | "puzzle"} what
 * @param {() => string} hash
 */
export const shareButton = (what, hash) =>
  button(t("link.share"), () => share(t(`link.share-${what}`), t("link.holds-all"), hash()), {
    icon: "share",
  });
