// The lessons' words join the rest when the coach is fetched, so a first game does not wait for them.

import { en } from "./en.js";
import { lessons as english } from "./en/lessons.js";
import { it } from "./it.js";
import { lessons as italian } from "./it/lessons.js";
import { no } from "./no.js";
import { lessons as norwegian } from "./no/lessons.js";

Object.assign(en, english);
Object.assign(it, italian);
Object.assign(no, norwegian);
