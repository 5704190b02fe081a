// The club's words join the rest when its pages are fetched.

import { en } from "./en.js";
import { club as enClub } from "./en/club.js";
import { it } from "./it.js";
import { club as itClub } from "./it/club.js";
import { no } from "./no.js";
import { club as noClub } from "./no/club.js";

Object.assign(en, enClub);
Object.assign(it, itClub);
Object.assign(no, noClub);
