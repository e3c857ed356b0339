// Telling the people at a table that one of them may know the deal.

import { html } from "../../shared/base.js";
import { hasBoard } from "../../table/table.js";

/**
 * The notice for a deal whose seed was chosen when the table was opened.
 * @param {object} scene Any position of the game.
 * @returns {HTMLElement}
 */
export function seedNotice(scene) {
  const hidden = hasBoard(scene) ? "every face-down piece" : "every hand";
  const words = `Whoever opened this table chose the seed of this deal, and could work out ${hidden}.`;
  return html("p", { class: "seed-notice", role: "note" }, words);
}
