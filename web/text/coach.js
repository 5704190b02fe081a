// The coach's words join the rest when its pages are fetched, so a first game does not wait for them.

import { en } from "./en.js";
import { coach as enCoach } from "./en/coach.js";
import { lessons as enLessons } from "./en/lessons.js";
import { workbench as enWorkbench } from "./en/workbench.js";
import { it } from "./it.js";
import { coach as itCoach } from "./it/coach.js";
import { lessons as itLessons } from "./it/lessons.js";
import { workbench as itWorkbench } from "./it/workbench.js";
import { no } from "./no.js";
import { coach as noCoach } from "./no/coach.js";
import { lessons as noLessons } from "./no/lessons.js";
import { workbench as noWorkbench } from "./no/workbench.js";

Object.assign(en, enCoach, enLessons, enWorkbench);
Object.assign(it, itCoach, itLessons, itWorkbench);
Object.assign(no, noCoach, noLessons, noWorkbench);
