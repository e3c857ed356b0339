// What everyone at a table must know: that one of them may know the deal, that hints are allowed, or that it is practice.

import { html } from "../../shared/base.js";
import { hasBoard } from "../../table/table.js";

/**
 * @param {{seeded: boolean, hints: boolean, practice: boolean, people: string[]}} state
 * @param {object} scene Any position of the game.
 */
export function tableNotice({ seeded, hints, practice, people }, scene) {
  const hidden = hasBoard(scene) ? "every face-down piece" : "every hand";
  const sentences = [
    practice && "This is practice. It is not logged, and does not count.",
    seeded && `Whoever opened this table chose the seed of this deal, and could work out ${hidden}.`,
    hints && people.length > 1 && "Everyone here may ask for hints.",
  ].filter(Boolean);
  return sentences.length > 0 && html("p", { class: "table-notice", role: "note" }, sentences.join(" "));
}
