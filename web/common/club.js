// All that the other pages know of a club. Its own code is fetched only once it is opened.

import { recall, remember } from "./preferences.js";

/** `ticket` is a pupil's secret, and `taken` the latest pairing that they were taken to. */
export const clubMemory = () => recall("club", { opened: false, ticket: "", taken: "" });

/** @param {Partial<ReturnType<typeof clubMemory>>} changes */
export const rememberClub = (changes) => remember("club", { ...clubMemory(), ...changes });

/** @param {string[]} [roster] the host's, if it has one */
export function noteRoster(roster = []) {
  const opened = roster.length > 0 || Boolean(clubMemory().ticket);
  if (opened !== clubMemory().opened) rememberClub({ opened });
}
