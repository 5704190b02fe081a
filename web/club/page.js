// The way to each of the club's pages.

import { Refusal, tableInfo } from "../common/api.js";
import { h } from "../common/dom.js";
import { askedIn } from "../common/place.js";
import "../text/club.js";
import { crossTablePage } from "./cross-table.js";
import { homePage } from "./home.js";
import { posterPage } from "./joining.js";
import { lobbyPage } from "./lobby.js";
import { newTournamentPage } from "./new-tournament.js";
import { playerPage } from "./player.js";
import { projectorPage } from "./projector.js";
import { rosterPage } from "./roster.js";
import { simulPage } from "./simul.js";
import { slipsPage } from "./slips.js";
import { tournamentPage } from "./tournament.js";

/** @type {Record<string, ClubPage>} */
const forAll = {
  join: lobbyPage,
  player: playerPage,
  projector: projectorPage,
  table: crossTablePage,
  tournament: tournamentPage,
};

/** @type {Record<string, ClubPage>} */
const forHost = {
  ...forAll,
  new: newTournamentPage,
  players: rosterPage,
  poster: posterPage,
  simul: simulPage,
  slips: slipsPage,
};

/** @type {Promise<unknown> | undefined} */
let styles;

const loadStyles = () =>
  (styles ??= new Promise((resolve, reject) => {
    function onerror() {
      styles = undefined;
      sheet.remove();
      reject(new Refusal("offline", "the styles did not arrive"));
    }
    const sheet = h("link", {
      rel: "stylesheet",
      href: "/styles/club.css",
      onload: resolve,
      onerror,
    });
    document.head.append(sheet);
  }));

/** @type {Page} */
export async function clubPage([name = "", query = ""], signal) {
  const [table] = await Promise.all([tableInfo(), loadStyles()]);
  const [pages, front] = table.host ? [forHost, homePage] : [forAll, lobbyPage];
  return (Object.hasOwn(pages, name) ? pages[name] : front)(askedIn(query), signal, table);
}
