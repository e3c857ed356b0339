// One decision of a review: its legal moves as a table draws them, and the panel that explains it.
// @ts-nocheck

import { classes, html } from "../shared/base.js";
import { moveWords } from "../table/move-words.js";
import { priceClasses } from "../table/table.js";
import { flagKind, isFlagged, isOpenTo, isWrongClaim, judgement, sceneOf, valueText } from "./review-words.js";
/** @import { Price } from "../table/table.js" */

/** A longer list of values scrolls, so the Tab key must reach it. */
const VALUES_WITHOUT_SCROLLING = 9;

/**
 * The legal moves of a decision, the most valuable first. The solver's best may be several; `search` picks one.
 * @returns {Price[]}
 */
export function pricesOf(decision, review) {
  const isBest = (move, value) => (review.isExact ? value === decision.bestValue : move === decision.best);
  const worth = ([, value]) => value ?? -Number.MAX_VALUE;
  return decision.values.toSorted((one, other) => worth(other) - worth(one)).map(([move, value]) => ({
    move,
    text: valueText(value, review),
    shortText: valueText(value, review, 1),
    isBest: isBest(move, value),
    isPlayed: move === decision.move,
    isMistake: move === decision.move && decision.isMistake,
  }));
}

/** Among hundreds of moves the best and the one played must not get lost, so they come first. */
function priceList(prices, { isExact }, scene) {
  const bestWord = isExact ? "best" : "judge's pick";
  const remarks = ({ isPlayed, isBest }) => [isPlayed && "played", isBest && bestWord].filter(Boolean).join(", ");
  const standsOut = (price) => price.isBest || price.isPlayed;
  const inOrder = prices.toSorted((one, other) => other.isPlayed - one.isPlayed || standsOut(other) - standsOut(one));
  const item = (price) => html("li", { class: priceClasses(price), "data-move": price.move },
    html("b", {}, moveWords(price.move, scene)), " ",
    html("span", { class: "worth" }, price.text), " ",
    standsOut(price) && html("small", {}, remarks(price)));
  const tabindex = prices.length > VALUES_WITHOUT_SCROLLING && 0;
  return html("ul", { class: "prices", "aria-label": "Legal moves and their values", tabindex }, inOrder.map(item));
}

function decisionTitle(decision, { moves }) {
  if (decision.isClaim) return isWrongClaim(decision) ? "A claim that differs" : "The claim";
  if (!decision.isMistake) return "The next move";
  const mistakes = moves.filter((other) => other.isMistake);
  return `Mistake ${mistakes.indexOf(decision) + 1} of ${mistakes.length} \u00b7 ${decision.part}`;
}

/** The panel for the decision that is due. At the last step it makes way for the ending. `tryAgain` may take the event of a mistake. */
export function decisionPanel(story, tryAgain) {
  const title = html("h3");
  const sentence = html("p", { class: "judgement" });
  const list = html("div");
  const retry = html("div", { class: "retry" });
  const node = html("section", {}, retry, html("div", { "aria-live": "polite", "aria-atomic": "true" }, title, sentence), list);

  function retryButton({ event }) {
    const click = () => tryAgain(event).catch(({ message }) => (sentence.textContent = `Practice could not start: ${message}.`));
    return html("button", { type: "button", class: "try-again", click }, "Try it again");
  }

  function words(decision, view) {
    if (decision && isOpenTo(view, decision)) return judgement(story, decision).flat();
    if (decision) return ["This seat's view hides the choices of the others."];
    return ["It is forced, or was not judged."];
  }

  function draw(decision, prices, at, view) {
    node.hidden = at === story.steps.length - 1;
    node.className = classes("decision", decision && isFlagged(decision) && flagKind(decision));
    title.textContent = decision ? decisionTitle(decision, story.review) : "The next move";
    retry.replaceChildren(tryAgain && decision?.isMistake ? retryButton(decision) : "");
    sentence.replaceChildren(...words(decision, view));
    list.replaceChildren(prices.length > 0 ? priceList(prices, story.review, sceneOf(story, decision)) : "");
  }
  return { node, draw };
}
