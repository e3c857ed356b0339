// The page that lists many reviews, which `review` writes.

import { iconArt } from "../shared/art.js";
import { html, page } from "../shared/base.js";
import { data } from "../shared/data.js";
import { counted, numberText } from "../shared/figures.js";
import { mastheadOf } from "../shared/masthead.js";
import { gameDialog } from "../viewer/dialog.js";

/**
 * @typedef {object} Listed
 * @property {string} place
 * @property {number} cost
 * @property {number} mistakes
 * @property {{title: string, details: string[], seats: {player: ?string}[], review: {unit: string, filter: ?string}}} story
 */

/** @type {{records: number, listed: Listed[]}} */
const { records, listed } = data;

/** @param {Listed} game */
const heading = ({ story }) => [story.title, ...story.details].join(" \u00b7 ");

/**
 * @param {Listed} game
 * @param {number} index
 */
function gameButton(game, index) {
  const { place, cost, mistakes, story } = game;
  const players = story.seats.map(({ player }) => player).filter(Boolean);
  const lost = html("b", {}, numberText(cost, Number.isInteger(cost) ? 0 : 2));
  return html(
    "button",
    { type: "button", class: "panel game", "aria-haspopup": "dialog", click: () => enterGame(index) },
    html("span", { class: "cost" }, lost, html("small", {}, story.review.unit)),
    html(
      "span",
      {},
      html("b", {}, heading(game)),
      html("small", {}, players.join(", ")),
      html("small", {}, `${counted(mistakes, "mistake")} \u00b7 ${place}`),
    ),
    iconArt("play"),
  );
}

const order =
  listed.length < records
    ? `These are the ${numberText(listed.length)} in which most was lost. Each opens its review.`
    : "Those in which most was lost come first. Each opens its review.";
const masthead = mastheadOf(
  "review",
  html("h1", {}, counted(records, "record")),
  html("p", { class: "sources" }, order, " ", listed[0]?.story.review.filter),
);
document.title = `Kibitzer review: ${counted(records, "record")}`;
page?.append(
  html(
    "div",
    { class: "report" },
    masthead,
    html("div", { id: "games", class: "games" }, listed.map(gameButton)),
  ),
);

const enterGame = gameDialog(
  listed.map((game) => ({ ...game, why: heading(game) })),
  "#games",
);
