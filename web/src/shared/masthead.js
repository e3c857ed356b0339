// The top of a written page.

import { pipArt, SUIT_ORDER } from "./art.js";
import { html } from "./base.js";

/**
 * @param {string} kind Such as "report".
 * @param {unknown[]} lines
 */
export function mastheadOf(kind, ...lines) {
  const pips = [...SUIT_ORDER].map((suit) => html("span", { "aria-hidden": "true" }, pipArt(suit)));
  return html(
    "header",
    { class: "masthead" },
    html("p", { class: "brand" }, pips, ` Kibitzer ${kind}`),
    lines,
  );
}
