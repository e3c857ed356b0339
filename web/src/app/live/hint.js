// The best few moves, with their values.

import { html } from "../../shared/base.js";
import { numberText } from "../../shared/figures.js";
import { moveWords } from "../../table/move-words.js";
import { actionButton } from "../widgets.js";

/**
 * @param {number} value
 * @param {string} unit
 */
function valueInWords(value, unit) {
  if (unit === "wins") return `${numberText(100 * value)}% to win`;
  if (unit === "tricks") return `${numberText(value, 1)} tricks`;
  return `${value >= 0.005 ? "+" : ""}${numberText(value, 2)} ${unit}`;
}

/**
 * A button for each move, the best first. It points the move out, and does not make it.
 * @param {{moves: {move: string, value: ?number}[], unit: string}} hint
 * @param {import("../../table/move-words.js").Wording} scene
 * @param {(move: string) => void} pointOut
 */
export function hintList({ moves, unit }, scene, pointOut) {
  const buttons = moves.map(({ move, value }) => {
    const worth = html("small", {}, value === null ? "is suggested" : valueInWords(value, unit));
    return actionButton([html("b", {}, moveWords(move, scene)), worth], () => pointOut(move), {
      "data-advice": move,
    });
  });
  return html("span", { class: "advice", role: "group", "aria-label": "Hint" }, buttons);
}
