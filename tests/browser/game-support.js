// Games between two devices, for tests of the game's page.

import { openPage, PHONE, square, touch } from "./support.js";

export const NAMES = { white: { name: "Ada" }, black: { name: "Liv" } };

/** A game that the test plays through the API, for whichever seat no page has. */
export async function newGame(server, terms) {
  const { id, seats } = await server.api("games", { variant: "chess", ...NAMES, ...terms });
  const act = (color, route, fields) =>
    server.api(`games/${id}/${route}`, { seat: seats[color], ...fields });
  const state = () => server.api(`games/${id}`);
  return {
    id,
    seats,
    act,
    state,
    link: (url, color) => `${url}/#/game/${id}/${color}/${seats[color]}`,
    async play(moves) {
      for (const move of moves.split(" ")) await act((await state()).turn, "moves", { move });
    },
    async until(holds) {
      for (let tries = 0; tries < 1200; tries++) {
        const now = await state();
        if (holds(now)) return now;
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
      throw new Error(`the game never came to ${holds}`);
    },
  };
}

export async function openBoard(test, browser, url, options = PHONE) {
  const page = await openPage(test, browser, url, options);
  await square(page, "a1").waitFor();
  return page;
}

/** Scrolls to an element and touches it. A trial click outlasts a redraw, as a plain scroll does not. */
export async function reachAndTouch(page, element) {
  await element.click({ trial: true });
  await touch(page, element);
}

/** Touches a button, on the page or within a part of it. */
export const touchButton = (page, name, within = page) =>
  reachAndTouch(page, within.getByRole("button", { name, exact: true }).last());

export const occupant = async (page, name) =>
  (await square(page, name).getAttribute("aria-label")).split(", ")[1];
