// The graph of a review. Places are percentages, so the lines stretch to any size while text and marks keep theirs.
// @ts-nocheck

import { withPips } from "../shared/art.js";
import { capitalised, html, svg, withTrueMinus } from "../shared/base.js";
import { flagKind, flagSign, flagText, isFlagged, stepBefore } from "./review-words.js";

const GRAPH_COLOURS = 6;
const TRICKS_IN_A_DEAL = 13;
const MOST_AXIS_LABELS = 6;

/** The decisions that have a place on the graph. The solver judges every claim, so one has none among estimates. */
const graphedDecisions = ({ moves, isExact }) =>
  moves.filter((decision) => decision.graph && (isExact || !decision.isClaim));

/** The values to label, evenly spaced, from the bottom of the graph to its top. */
function graphLevels(review) {
  if (review.unit === "wins") return [0, 0.5, 1];
  const values = graphedDecisions(review).flatMap(({ graph }) => [graph.before, graph.after]);
  if (review.goal) values.push(review.goal.value);
  let [low, high] = [Math.ceil(Math.min(...values)) - 1, Math.floor(Math.max(...values)) + 1];
  if (review.unit === "tricks") [low, high] = [Math.max(low, 0), Math.min(high, TRICKS_IN_A_DEAL)];
  const stride = Math.ceil((high - low) / (MOST_AXIS_LABELS - 1));
  const levels = [low];
  while (levels.at(-1) < high) levels.push(levels.at(-1) + stride);
  return levels;
}

/** The path of one line. It breaks at each decision that has no value. */
function graphPath(review, line, across, down) {
  const graphed = new Set(graphedDecisions(review));
  let isBroken = true;
  let path = "";
  for (const decision of review.moves) {
    if (!graphed.has(decision)) {
      isBroken = true;
    } else if (decision.graph.line === line) {
      path += `${isBroken ? "M" : "L"}${across(stepBefore(decision))} ${down(decision.graph.before)}`;
      path += `L${across(decision.step)} ${down(decision.graph.after)}`;
      isBroken = false;
    }
  }
  return path;
}

function graphLegend({ goal, unit }, lines) {
  return html("figcaption", {},
    html("b", {}, capitalised(unit)),
    lines.map((line, index) => html("span", { class: `graph-key ink-${index % GRAPH_COLOURS}` }, line)),
    goal && html("span", { class: "graph-key goal" }, withPips(goal.name), ` needs ${goal.value}`));
}

/** The graph. A click on it calls `jump` with a step. */
export function reviewGraph(story, jump) {
  const { review } = story;
  const decisions = graphedDecisions(review);
  if (decisions.length === 0) {
    return { node: html("p", { class: "review-graph" }, "No decision has a value, so there is no graph."), draw() {} };
  }
  const last = story.steps.length - 1;
  const levels = graphLevels(review);
  const across = (step) => (100 * step) / last;
  const down = (value) => (100 * (levels.at(-1) - value)) / (levels.at(-1) - levels[0]);
  const place = (step, value) => `left:${across(step)}%;top:${down(value)}%`;
  const lines = [...new Set(decisions.map(({ graph }) => graph.line))];

  const rule = (value, kind) => svg("path", { class: kind, d: `M0 ${down(value)}H100` });
  const curve = (line, index) =>
    svg("path", { class: `curve ink-${index % GRAPH_COLOURS}`, d: graphPath(review, line, across, down) });
  const art = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true", click: jumpToPointer },
    levels.map((value) => rule(value, "level")),
    review.goal && rule(review.goal.value, "goal"),
    lines.map(curve));
  const labels = levels.map((value) =>
    html("span", { class: "graph-level", style: place(0, value), "aria-hidden": "true" }, withTrueMinus(value)));
  const flagged = decisions.filter(isFlagged);
  // The Tab key passes these by, since there may be dozens and other keys go through them.
  const marks = flagged.map((decision) => html("button", {
    type: "button",
    class: `flag ${flagKind(decision)}`,
    style: place(decision.step, decision.graph.after),
    title: flagText(story, decision),
    "aria-label": flagText(story, decision),
    tabindex: -1,
    click: () => jump(stepBefore(decision)),
  }, flagSign(decision)));
  const needle = html("div", { class: "graph-needle" });

  function jumpToPointer(event) {
    const { left, width } = art.getBoundingClientRect();
    jump(Math.round((last * (event.clientX - left)) / width));
  }

  function draw(at) {
    needle.style.left = `${across(at)}%`;
    flagged.forEach((decision, index) => marks[index].classList.toggle("on-show", stepBefore(decision) === at));
  }
  const plot = html("div", { class: "graph-plot" }, art, labels, needle, marks);
  return { node: html("figure", { class: "review-graph" }, graphLegend(review, lines), plot), draw };
}
