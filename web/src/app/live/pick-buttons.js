// Choosing a move by a button: the bidding box, and all that is neither a card nor a square.
// @ts-nocheck

import { withPips } from "../../shared/art.js";
import { capitalised, html } from "../../shared/base.js";
import { actionButton, choiceMenu } from "../widgets.js";
import { cardPicker, ranksPicker } from "./pick-cards.js";
import { squarePicker } from "./pick-squares.js";
/** @import { Picker, Turn } from "./pick-cards.js" */

const BID_LEVELS = ["1", "2", "3", "4", "5", "6", "7"];
const BID_STRAINS = ["C", "D", "H", "S", "NT"];
const MOVE_WORDS = { X: "Double", XX: "Redouble" };
const VERB_WORDS = { raise: "Raise to" };
/** A verb with more choices than this, as `raise` may have, gets a menu. */
const MOST_BUTTONS_TO_A_VERB = 5;

/** The second half of a double click is ignored, since another move's button may be in that place by then. */
const moveButton = (move, label, send, attributes = {}) =>
  actionButton(label, (click) => click.detail < 2 && send(move), { "data-move": move, ...attributes });

function pointOut(button) {
  button.classList.add("suggested");
  button.focus();
}

/**
 * A row of levels, and the bids of the level that is chosen.
 * @returns {?Picker}
 */
function biddingBox(legal, { send }) {
  const bidsAt = (level) => BID_STRAINS.map((strain) => level + strain);
  const moves = BID_LEVELS.flatMap(bidsAt).filter((bid) => legal.includes(bid));
  if (moves.length === 0) return null;
  const levels = BID_LEVELS.map((level) => actionButton(level, () => showLevel(level), {
    "data-level": level,
    "aria-label": `Level ${level}`,
    disabled: !moves.some((bid) => bid.startsWith(level)),
  }));
  const bids = html("div", { class: "move-group bids", role: "group", "aria-label": "Bids" });

  function showLevel(level) {
    levels.forEach((button) => button.setAttribute("aria-pressed", button.dataset.level === level));
    bids.replaceChildren(...bidsAt(level).map((bid) => moveButton(bid, withPips(bid), send, { disabled: !moves.includes(bid) })));
  }

  function suggest(bid) {
    showLevel(bid[0]);
    pointOut(bids.querySelector(`[data-move="${bid}"]`));
  }

  showLevel(moves[0][0]);
  return {
    moves,
    prompt: "make a call",
    controls: [html("div", { class: "move-group levels", role: "group", "aria-label": "Level" }, levels), bids],
    focus: () => levels.find((button) => !button.disabled).focus(),
    suggest,
  };
}

/** The moves that start with one verb, such as `raise 2` and `raise 3`. */
function verbGroup(verb, moves, send) {
  const words = VERB_WORDS[verb] ?? capitalised(verb);
  const rest = (move) => move.slice(verb.length + 1);
  const group = (...controls) => html("div", { class: "move-group", role: "group", "aria-label": words }, controls);
  if (moves.length === 1) {
    return group(moveButton(moves[0], MOVE_WORDS[moves[0]] ?? `${words} ${rest(moves[0])}`.trim(), send));
  }
  if (moves.length > MOST_BUTTONS_TO_A_VERB) {
    const menu = choiceMenu(moves.map((move) => [move, rest(move)]), null, { "aria-label": words });
    return group(actionButton(words, () => send(menu.value)), menu);
  }
  const button = (move) => moveButton(move, rest(move), send, { "aria-label": `${words} ${rest(move)}` });
  return group(html("span", { "aria-hidden": "true" }, words), moves.map(button));
}

/**
 * It takes any move at all.
 * @returns {?Picker}
 */
function buttonPicker(moves, { send }) {
  if (moves.length === 0) return null;
  const verbOf = (move) => move.split(" ")[0];
  const verbs = [...new Set(moves.map(verbOf))];
  const controls = verbs.map((verb) => verbGroup(verb, moves.filter((move) => verbOf(move) === verb), send));

  function suggest(move) {
    const group = controls[verbs.indexOf(verbOf(move))];
    const buttons = [...group.querySelectorAll("button")];
    const menu = group.querySelector("select");
    if (menu) menu.value = move;
    pointOut(buttons.find((button) => button.dataset.move === move) ?? buttons[0]);
  }
  // One Enter too many must not give the game up.
  const first = controls.find((_, at) => verbs[at] !== "fold") ?? controls[0];
  return { moves, controls, focus: () => first.querySelector("button").focus(), suggest };
}

/**
 * The pickers of a turn. Each is offered the moves that those before it left.
 * @param {string[]} legal
 * @param {Turn} turn
 * @returns {Picker[]}
 */
export function pickersFor(legal, turn) {
  const pickers = [];
  let left = legal;
  for (const makePicker of [squarePicker, cardPicker, ranksPicker, biddingBox, buttonPicker]) {
    const picker = makePicker(left, turn);
    if (!picker) continue;
    pickers.push(picker);
    left = left.filter((move) => !picker.moves.includes(move));
  }
  return pickers;
}
