// One board of a session: its hands, and the result at each table.

import { iconArt, pipArt, SUIT_ORDER, withPips } from "../shared/art.js";
import { classes, html, withTrueMinus } from "../shared/base.js";
import { counted } from "../shared/figures.js";

/**
 * @typedef {object} Result Each pair of values is North-South's, and then East-West's.
 * @property {string} source
 * @property {string[]} pairs
 * @property {string[]} names
 * @property {string} contract
 * @property {?string} declarer
 * @property {?number} tricks
 * @property {string[]} scores
 * @property {string[]} points
 * @property {number} copies
 *
 * @typedef {object} Board
 * @property {string} name
 * @property {?string} dealer
 * @property {string} vulnerable
 * @property {?string[]} hands From North on, as PBN spells them.
 * @property {string[]} notes
 * @property {Result[]} results
 *
 * @typedef {(result: Result) => (() => void) | undefined} Opener Gives what opens a result's review, if it has one.
 */

const SEATS = ["N", "E", "S", "W"];
const ROWS_UNFOLDED = 60;
/** @type {Record<string, string>} */
const VULNERABLE = { none: "Nobody", ns: "North-South", ew: "East-West", all: "Both sides" };

/**
 * @param {string} hand
 * @param {number} seat
 */
function handDiagram(hand, seat) {
  const holdings = hand.split(".");
  const lines = [...SUIT_ORDER].map((suit, at) =>
    html("div", {}, pipArt(suit), " ", holdings[at] || "\u2013"),
  );
  return html(
    "div",
    { class: "holdings", role: "group", "aria-label": SEATS[seat], "data-seat": SEATS[seat] },
    lines,
  );
}

/** @param {Board} board */
function dealDiagram({ hands, vulnerable }) {
  /** @param {string} seat */
  const point = (seat) => {
    const isVulnerable =
      vulnerable.toLowerCase() === "all" ||
      (vulnerable.length === 2 && vulnerable.toUpperCase().includes(seat));
    return html("span", { class: classes(isVulnerable && "vulnerable"), "data-seat": seat }, seat);
  };
  const compass = html("div", { class: "compass", "aria-hidden": "true" }, SEATS.map(point));
  return hands && html("div", { class: "diagram" }, hands.map(handDiagram), compass);
}

/** East-West's score is shown only where a director has made it other than the opposite. */
function scoreText(/** @type {string[]} */ [northSouth, eastWest]) {
  return withTrueMinus(Number(northSouth) === -Number(eastWest) ? northSouth : `${northSouth} / ${eastWest}`);
}

/**
 * @param {Result} result
 * @param {Opener} opener
 */
function resultRow(result, opener) {
  const { pairs, names, contract, declarer, tricks, scores, points, copies } = result;
  const played = [withPips(contract), declarer && ` ${declarer}`];
  const open = opener(result);
  const review = {
    type: "button",
    class: "to-review",
    title: "Review the play",
    "aria-haspopup": "dialog",
    click: open,
  };
  return html(
    "tr",
    {},
    pairs.map((pair, side) =>
      html("td", { class: "pair", title: names[side], "data-names": names[side] || pair }, pair),
    ),
    html(
      "td",
      { class: "contract" },
      open ? html("button", review, played, iconArt("play")) : played,
      copies > 1 && html("small", {}, ` \u00d7${copies}`),
    ),
    html("td", {}, tricks),
    html("td", {}, scoreText(scores)),
    points.map((side) => html("td", { class: "points" }, withTrueMinus(side))),
  );
}

/**
 * @param {Board} board
 * @param {string} unit Of the points.
 * @param {Opener} opener
 */
export function boardPanel(board, unit, opener) {
  const { name, dealer, vulnerable, notes, results } = board;
  const headings = ["NS", "EW", "contract", "tricks", "score", `${unit} NS`, `${unit} EW`];
  const rows = (/** @type {Result[]} */ some) => some.map((result) => resultRow(result, opener));
  const body = html("tbody", {}, rows(results.slice(0, ROWS_UNFOLDED)));
  const head = html(
    "thead",
    {},
    html(
      "tr",
      {},
      headings.map((heading) => html("th", { scope: "col" }, heading)),
    ),
  );
  const folded = results.slice(ROWS_UNFOLDED);
  const unfoldButton = html(
    "button",
    { type: "button", class: "unfold", click: unfold },
    counted(folded.length, "more result"),
  );

  function unfold() {
    for (const row of rows(folded)) body.append(row);
    unfoldButton.remove();
  }

  const facts = [dealer && `Dealer ${dealer}`, `${VULNERABLE[vulnerable.toLowerCase()]} vulnerable`];
  const label = name ? `Board ${name}` : "Board";
  return html(
    "article",
    { class: "panel board-results", "aria-label": label },
    html("h3", {}, label, html("small", {}, facts.filter(Boolean).join(" \u00b7 "))),
    dealDiagram(board),
    html(
      "div",
      { class: "traveller", tabindex: 0, role: "group", "aria-label": `Results of ${label}` },
      html("table", {}, head, body),
      folded.length > 0 && unfoldButton,
      notes.length > 0 &&
        html("p", { class: "aside" }, withPips(notes.join(" \u00b7 ").replaceAll(" -", " \u2212"))),
    ),
  );
}
