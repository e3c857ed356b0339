// Choosing a move by a button: the bidding box, and all that is neither a card nor a square.
// @ts-nocheck

import { withPips } from "../../shared/art.js";
import { capitalised, html } from "../../shared/base.js";
import { chipArt } from "../../table/chips.js";
import { labelOf } from "../../table/move-words.js";
import { actionButton, choiceMenu, showDialog } from "../widgets.js";
import { cardPicker, ranksPicker } from "./pick-cards.js";
import { squarePicker } from "./pick-squares.js";
/** @import { Picker, Turn } from "./pick-cards.js" */

const BID_LEVELS = ["1", "2", "3", "4", "5", "6", "7"];
const BID_STRAINS = ["C", "D", "H", "S", "NT"];
/** Moves of one verb have at most so many first words said once for all of them, as in "Raise to". */
const SHARED_WORDS = 2;
/** A verb with more choices than this, as `raise` may have, gets a menu. */
const MOST_BUTTONS_TO_A_VERB = 5;
/** Longer choices, such as the names of rivals, are made in a dialog. */
const MOST_LETTERS_IN_A_ROW = 15;

const moveButton = (move, label, send, attributes = {}) => actionButton(label, () => send(move), { "data-move": move, ...attributes });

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

/** The words of each move, without those that all of them start with. */
function splitLabels(labels) {
  const words = labels.map((label) => label.words.split(" "));
  const isShared = (at) => words.length > 1 && words.every((own) => own.length > at + 1 && own[at] === words[0][at]);
  let shared = 0;
  while (shared < SHARED_WORDS && isShared(shared)) shared += 1;
  return { lead: words[0].slice(0, shared).join(" "), rests: words.map((own) => own.slice(shared).join(" ")) };
}

/** The moves that start with one verb, such as `raise 2` and `raise 3`. */
function verbGroup(moves, { scene, send }) {
  const labels = moves.map((move) => labelOf(move, scene)).map(({ words, price }, at) => ({ words: words ?? capitalised(moves[at]), price }));
  const { lead, rests } = splitLabels(labels);
  const withPrice = (words, { price }) => (price > 0 ? `${words}, pay ${price}` : words);
  const group = (...controls) => html("div", { class: "move-group", role: "group", "aria-label": lead || labels[0].words }, controls);
  if (moves.length > MOST_BUTTONS_TO_A_VERB) {
    const menu = choiceMenu(moves.map((move, at) => [move, withPrice(rests[at], labels[at])]), null, { "aria-label": lead });
    return group(actionButton(lead || "Play", () => send(menu.value)), menu);
  }
  const face = (words, { price }) => [html("span", {}, words), price > 0 && html("small", { class: "price" }, chipArt(), price)];
  if (lead && rests.join("").length > MOST_LETTERS_IN_A_ROW) {
    const choice = (move, at) => html("button", { "data-move": move, click: () => send(move) }, withPrice(rests[at], labels[at]));
    const choose = () => showDialog(lead, "choices", html("form", { method: "dialog" }, html("div", {}, moves.map(choice))));
    return group(actionButton(face(`${lead}\u2026`, labels[0]), choose, { "aria-haspopup": "dialog" }));
  }
  const button = (move, at) => moveButton(move, face(rests[at], labels[at]), send, { "aria-label": withPrice(labels[at].words, labels[at]) });
  return group(lead && html("span", { "aria-hidden": "true" }, lead), moves.map(button));
}

/**
 * It takes any move at all.
 * @returns {?Picker}
 */
function buttonPicker(moves, turn) {
  if (moves.length === 0) return null;
  const verbOf = (move) => move.split(" ")[0];
  const verbs = [...new Set(moves.map(verbOf))];
  const controls = verbs.map((verb) => verbGroup(moves.filter((move) => verbOf(move) === verb), turn));

  function suggest(move) {
    const group = controls[verbs.indexOf(verbOf(move))];
    const buttons = [...group.querySelectorAll("button")];
    const menu = group.querySelector("select");
    if (menu) menu.value = move;
    pointOut(buttons.find((button) => button.dataset.move === move) ?? buttons[0]);
  }
  // One Enter too many must not give the game up.
  const first = controls.find((_, at) => verbs[at] !== "fold") ?? controls[0];
  // The single buttons come first, so that they share a row.
  const inOrder = controls.toSorted((one, other) => (one.childElementCount > 1) - (other.childElementCount > 1));
  return { moves, controls: inOrder, focus: () => first.querySelector("button").focus(), suggest };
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
