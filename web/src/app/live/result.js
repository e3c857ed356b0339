// How a game ended for this person, and the score over all the deals of the table.

import { withPips } from "../../shared/art.js";
import { cssVariables, html, withTrueMinus } from "../../shared/base.js";
import { counted } from "../../shared/figures.js";
import { asSentence } from "../server.js";

/**
 * @typedef {object} State
 * @property {string} seat
 * @property {boolean} over
 * @property {boolean} practice
 * @property {number} games_played
 * @property {Record<string, number>} totals
 * @property {{seats: {name: string, word: string}[], ending: {text: string, scores?: number[], outcomes?: number[]}}} story
 */

/** By outcome, from a loss up. */
const RESULTS = [
  { tone: "lost", title: "You lose" },
  { tone: "drawn", title: "A draw" },
  { tone: "won", title: "You win!" },
];
const CONFETTI = 36;

/** @param {number} score */
const signed = (score) => (score > 0 ? `+${score}` : withTrueMinus(score));

/** @param {State} state */
export function resultOf({ story: { seats, ending }, seat }) {
  const own = seats.findIndex(({ name }) => name === seat);
  const { tone, title } = RESULTS[1 + (ending.outcomes?.[own] ?? 0)];
  const score = ending.scores && html("span", { class: "own-score" }, signed(ending.scores[own]));
  return { tone, words: [html("strong", {}, title, " ", score), " ", withPips(asSentence(ending.text))] };
}

/** The style sheet shows it only where motion is welcome. */
export function confetti() {
  const scrap = () =>
    html("i", { style: cssVariables({ x: Math.random(), lag: Math.random(), hue: 360 * Math.random() }) });
  return html("div", { class: "confetti", "aria-hidden": "true" }, Array.from({ length: CONFETTI }, scrap));
}

/**
 * The totals, as a line about this person and as a sheet for all. There are none before a second deal.
 * @param {State} state
 */
export function runningScore({ totals, games_played, over, practice, seat, story }) {
  if (games_played === 0 || practice) return { line: null, sheet: "" };
  const deals = counted(games_played + Number(over), "deal");
  const row = (/** @type {{name: string, word: string}} */ { name, word }) =>
    html("div", { "data-seat": name }, html("dt", {}, word), html("dd", {}, signed(totals[name])));
  return {
    line: `${signed(totals[seat])} after ${deals}`,
    sheet: html(
      "section",
      { class: "running-score" },
      html("h3", {}, `After ${deals}`),
      html("dl", {}, story.seats.map(row)),
    ),
  };
}
