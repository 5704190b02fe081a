// Where the static site starts: the pages, with Web Workers in place of the server.

export { request } from "./site.js";
import "../main.js";
