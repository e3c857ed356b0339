// A story's `review`, and how its figures are put into words.
// @ts-nocheck

import { capitalised, html, withTrueMinus } from "../shared/base.js";
import { moveWords } from "../table/move-words.js";

/**
 * @typedef {object} Review
 * @property {string} judge
 * @property {boolean} isExact Whether the judge sees every card. Otherwise its values are estimates.
 * @property {"tricks"|"wins"|"chips"|"points"} unit
 * @property {string} explanation Who judged, and what a value means.
 * @property {?{name: string, value: number}} goal What the graph's line must reach, such as a contract's tricks.
 * @property {?string} conclusion Where the goal was settled.
 * @property {?string} filter Whose decisions were judged, unless all were.
 * @property {?number} turningStep The `step` of the decision that settled it.
 * @property {Decision[]} moves In the order of play.
 *
 * @typedef {object} Decision Its values are for the side that made it, and null if beyond the solver.
 * @property {number} step The step that shows the position after it.
 * @property {number} event
 * @property {string} part Where in the game it is, such as "trick 7".
 * @property {string} seat
 * @property {string} chooser The seat whose player chose: the declarer, for dummy's card.
 * @property {string} move
 * @property {?number} value
 * @property {?string} best
 * @property {?number} bestValue
 * @property {?number} cost
 * @property {?number} error The standard error of an estimated cost.
 * @property {?number} win The chance of winning after the move, if the values are points.
 * @property {?number} bestWin
 * @property {boolean} isMistake
 * @property {boolean} isClaim
 * @property {?{line: string, before: number, after: number}} graph
 * @property {[string, ?number][]} values Every legal move with its value.
 */

/** The step that shows the position in which a decision was made. */
export const stepBefore = (decision) => decision.step - 1;
export const isWrongClaim = (decision) => decision.isClaim && decision.value !== decision.bestValue;
export const isFlagged = (decision) => decision.isMistake || isWrongClaim(decision);
export const flagKind = (decision) => (decision.isClaim ? "claim" : "mistake");
export const flagSign = (decision) => (decision.isClaim ? "!" : "?");

/** The moves that a seat could have made give its cards away, so other seats' views leave them out. */
export const isOpenTo = (view, decision) => view === null || view === decision.chooser || decision.isClaim;

export const amountOf = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A value as exactly as it is known. */
export function valueText(value, { isExact }, decimals = 2) {
  if (value === null) return "\u2013";
  if (isExact) return withTrueMinus(value);
  const format = { minimumFractionDigits: decimals, maximumFractionDigits: decimals, signDisplay: "negative" };
  return withTrueMinus(value.toLocaleString("en", format));
}

/** "North", or "North, for South," when the card is dummy's. */
function chooserText({ seats }, { seat, chooser }) {
  const word = (name) => seats.find((other) => other.name === name).word;
  return seat === chooser ? word(seat) : `${word(chooser)}, for ${word(seat)},`;
}

/** "costs 1 trick" */
export function costText({ cost, error, bestValue }, review) {
  if (error !== null) return `costs ${valueText(cost, review)} \u00b1 ${valueText(error, review)} ${review.unit}`;
  if (review.unit === "wins") return bestValue === 1 ? "gives up the win" : "gives up the draw";
  return `costs ${amountOf(cost, review.unit.replace(/s$/, ""))}`;
}

export const claimText = ({ value, bestValue }, { unit }) => `claims ${value} ${unit}, where best play gives ${bestValue}`;

/** A flagged decision in a few words, without any markup. */
export function flagText(story, decision) {
  const who = chooserText(story, decision);
  if (decision.isClaim) return `${who} ${claimText(decision, story.review)}`;
  return `${capitalised(decision.part)}: ${who} makes a mistake that ${costText(decision, story.review)}`;
}

export const sceneOf = (story, decision) => story.steps[stepBefore(decision)].scene;
export const boldMove = (move, scene) => html("b", {}, moveWords(move, scene));

/** What a mistake did to the chance of winning, if the values count something else. */
function winText({ win, bestWin }) {
  if (win === null) return "";
  return ` It wins ${Math.round(100 * bestWin)}% of the time, against ${Math.round(100 * win)}%.`;
}

/** What the judge makes of a decision, as text and nodes. */
export function judgement(story, decision) {
  const { review } = story;
  const { move, best, value, bestValue, cost } = decision;
  const who = chooserText(story, decision);
  if (decision.isClaim) return [`${who} ${claimText(decision, review)}.`];
  const choice = [`${who} chooses `, boldMove(move, sceneOf(story, decision))];
  if (cost === null) return [choice, ". This position is beyond the solver."];
  if (decision.isMistake) {
    const comparison = `${valueText(bestValue, review)}, not ${valueText(value, review)}`;
    return [choice, `, which ${costText(decision, review)}. `, boldMove(best, sceneOf(story, decision)), ` was better: ${comparison}.`, winText(decision)];
  }
  if (review.isExact) return [choice, ". Nothing is better."];
  return [choice, ". No move was found to be better beyond the noise."];
}
