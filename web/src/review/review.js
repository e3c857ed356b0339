// What the viewer gains when its story has a `review`. It needs only the story and the viewer's cursor.
// @ts-nocheck

import { iconArt, withCards } from "../shared/art.js";
import { html } from "../shared/base.js";
import { decisionPanel, pricesOf } from "./review-decision.js";
import { reviewGraph } from "./review-graph.js";
import {
  amountOf, boldMove, claimText, costText, flagKind, flagSign, isFlagged, isOpenTo, sceneOf, stepBefore,
} from "./review-words.js";

/** The conclusion, or else the count of mistakes, with a button to the decision that matters most. */
export function reviewSummary(story, jump) {
  const { conclusion, filter, turningStep, moves } = story.review;
  const mistakes = moves.filter((decision) => decision.isMistake);
  const turning = moves.find((decision) => decision.step === turningStep);
  const [costliest] = mistakes.toSorted((one, other) => other.cost - one.cost);
  const target = turning ?? costliest;
  const valued = moves.filter((decision) => !decision.isClaim && decision.cost !== null);
  const count = `${amountOf(mistakes.length, "mistake")} in ${amountOf(valued.length, "judged decision")}.${filter ? ` ${filter}` : ""}`;
  const label = turning ? `Show the ${turning.isClaim ? "claim" : "card"}` : "Show the worst";
  const sentence = html("p");
  const node = html("div", { class: "review-summary" },
    sentence,
    target && html("button", { type: "button", click: () => jump(stepBefore(target)) }, label));

  /** The conclusion names a better card, so another seat reads it only at the end. */
  function draw(at, view) {
    const isKeptBack = turning && !isOpenTo(view, turning) && at < story.steps.length - 1;
    sentence.replaceChildren(...(conclusion && !isKeptBack ? withCards(conclusion) : [count]));
  }
  return { node, draw };
}

/** Who judged, in what unit, and what was left out. */
function judgeNote({ explanation, moves }) {
  const textsAndNames = explanation.split("`");
  const unsolved = moves.filter((decision) => decision.cost === null).length;
  return html("p", { class: "judge-note" },
    textsAndNames.map((part, at) => (at % 2 ? html("b", {}, part) : part)),
    moves.some((decision) => decision.error !== null) && " The values are estimates, so the move that it picks may not show the highest.",
    unsolved > 0 && ` It could not value ${amountOf(unsolved, "decision")}.`);
}

/** The buttons that go from mistake to mistake, and `keys`, which has their actions by key. */
function mistakeButtons({ moves }, cursor) {
  const stops = moves.filter((decision) => decision.isMistake).map(stepBefore);
  const directions = [
    { name: "previous-mistake", label: "Previous mistake", key: "p", stop: () => stops.findLast((at) => at < cursor.at) },
    { name: "next-mistake", label: "Next mistake", key: "n", stop: () => stops.find((at) => at > cursor.at) },
  ];
  const goTo = ({ stop }) => () => cursor.jump(stop() ?? cursor.at);
  const faces = [[iconArt("back"), "?"], ["?", iconArt("next")]];
  const buttons = directions.map((direction, index) => html("button", {
    type: "button",
    class: `to-mistake ${direction.name}`,
    "aria-label": direction.label,
    title: `${direction.label} (${direction.key.toUpperCase()})`,
    click: goTo(direction),
  }, faces[index]));

  function draw() {
    directions.forEach(({ stop }, index) => buttons[index].setAttribute("aria-disabled", stop() === undefined));
  }
  const keys = Object.fromEntries(directions.map((direction) => [direction.key, goTo(direction)]));
  return { buttons, keys, draw };
}

/** A line under each mistake in the list of moves, and under a claim that differs. */
function flagsInList(story, list, jump) {
  const { review } = story;
  const flagged = review.moves.filter(isFlagged);
  const notes = flagged.map((decision) => {
    const words = decision.isClaim
      ? claimText(decision, review)
      : [costText(decision, review), "; ", boldMove(decision.best, sceneOf(story, decision)), " was better"];
    const click = () => jump(stepBefore(decision));
    return html("button", { type: "button", class: `flag-note ${flagKind(decision)}`, tabindex: -1, click },
      html("span", { class: "flag" }, flagSign(decision)), html("span", {}, words));
  });
  flagged.forEach((decision, index) => list.putUnder(decision.step, notes[index]));

  function draw(at, view) {
    flagged.forEach((decision, index) => {
      const isKeptBack = view !== null && stepBefore(decision) > at;
      notes[index].hidden = isKeptBack || !isOpenTo(view, decision);
      notes[index].classList.toggle("on-show", stepBefore(decision) === at);
    });
  }
  return { draw };
}

/**
 * Adds the review to the parts of a viewer. Returns the `keys` that it obeys, `pricesAt` for the table, and `draw`.
 * A decision is shown at the step before it, where its legal moves still are.
 */
export function addReview(story, cursor, { root, header, stage, caption, outcome, controls, list }, tryAgain) {
  const { review } = story;
  const dueAt = new Map(review.moves.map((decision) => [stepBefore(decision), decision]));
  const summary = reviewSummary(story, cursor.jump);
  const panel = decisionPanel(story, tryAgain);
  const graph = reviewGraph(story, cursor.jump);
  const mistakes = mistakeButtons(review, cursor);
  const flags = flagsInList(story, list, cursor.jump);

  root.classList.add("reviewed");
  header.append(summary.node);
  controls.add(mistakes.buttons);
  stage.after(html("div", { class: "review-column" }, panel.node, outcome, graph.node, caption, judgeNote(review)));

  function pricesAt(at, view) {
    const decision = dueAt.get(at);
    return decision && isOpenTo(view, decision) ? pricesOf(decision, review) : [];
  }

  function draw(at, view) {
    panel.draw(dueAt.get(at), pricesAt(at, view), at, view);
    summary.draw(at, view);
    graph.draw(at);
    mistakes.draw();
    flags.draw(at, view);
  }
  return { keys: mistakes.keys, pricesAt, draw };
}
