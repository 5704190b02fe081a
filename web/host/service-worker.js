// Keeps the whole site, one version at a time. A new version waits until no tab has the old one
// open, and so never interrupts a game.

import { clientsClaim } from "workbox-core";
import { precacheAndRoute } from "workbox-precaching";

precacheAndRoute(SITE_FILES, { ignoreURLParametersMatching: [/./] });
clientsClaim();
