// The start of the page about one game, which `replay` and `review` write.

import { page } from "../shared/base.js";
import { data } from "../shared/data.js";
import { keepPlaceInAddress } from "./controls.js";
import { showGame } from "./viewer.js";

document.title = [data.title, ...data.details].join(", ");
keepPlaceInAddress(showGame(page, data));
