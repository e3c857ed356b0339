// The section of the report about whether the players are honest.

import { html, withCode } from "../shared/base.js";

/**
 * @typedef {object} Example A decision to look at.
 * @property {string} place
 * @property {number | null} game Its place among the notable games, if the page has it.
 * @property {number} step
 *
 * @typedef {object} Suspect
 * @property {string} detail
 * @property {Example[]} examples
 *
 * @typedef {object} PlayTest One test, for all the players or pairs of a game.
 * @property {string} game
 * @property {string} name
 * @property {string} question
 * @property {string} whom
 * @property {number | null} p
 * @property {string} verdict
 * @property {string | null} lack
 * @property {Suspect[]} suspects
 * @property {number} unnamed
 *
 * @typedef {object} Parts What the rest of the report draws, and how it opens a game.
 * @property {(verdict: string) => Node} badge
 * @property {(p: number) => string} pValueText
 * @property {(game: number) => boolean} canOpen
 * @property {(game: number, step: number) => void} open
 */

/** @param {...unknown} content */
const wideRow = (...content) => html("tr", {}, html("td", { colspan: 4, class: "detail" }, content));

/**
 * @param {Example} example
 * @param {Parts} parts
 */
function exampleItem({ place, game, step }, { canOpen, open }) {
  if (game === null || !canOpen(game)) return html("li", {}, place);
  const attributes = { type: "button", "aria-haspopup": "dialog", click: () => open(game, step) };
  return html("li", {}, html("button", attributes, place));
}

/**
 * @param {Suspect} suspect
 * @param {Parts} parts
 */
function suspectRow({ detail, examples }, parts) {
  const items = examples.map((example) => exampleItem(example, parts));
  return wideRow(detail, html("ul", { class: "examples" }, items));
}

/**
 * @param {PlayTest} test
 * @param {Parts} parts
 */
function testRows({ game, name, question, whom, p, verdict, lack, suspects, unnamed }, parts) {
  const heading = html(
    "th",
    { scope: "row" },
    html("code", {}, name),
    html("small", {}, `${game}: ${question}`),
  );
  const cells = [
    html("td", { class: "statistic" }, whom),
    html("td", { class: "p-value" }, p !== null && parts.pValueText(p)),
    html("td", {}, parts.badge(verdict)),
  ];
  return html(
    "tbody",
    { class: verdict, "data-test": name },
    html("tr", {}, heading, cells),
    lack && wideRow(lack),
    suspects.map((suspect) => suspectRow(suspect, parts)),
    unnamed > 0 && wideRow(withCode(`\`kibitzer audit --play --csv\` names ${unnamed} more.`)),
  );
}

/**
 * @param {PlayTest[]} tests
 * @param {Parts} parts
 */
export function playTable(tests, parts) {
  const heads = [
    html("th", { scope: "col" }, "test"),
    html("th", { scope: "col", class: "statistic" }, "of"),
    html("th", { scope: "col", class: "p-value" }, "least p"),
    html("th", { scope: "col", class: "verdict" }, "verdict"),
  ];
  const rows = tests.map((test) => testRows(test, parts));
  return html(
    "div",
    { class: "panel" },
    html("table", { class: "tests" }, html("thead", {}, html("tr", {}, heads)), rows),
  );
}
