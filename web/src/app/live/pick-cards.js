// Choosing a move by its cards.
// @ts-nocheck

import { cardParts, cardWords } from "../../shared/art.js";
import { actionButton, makePressable } from "../widgets.js";
import { onDragAcross } from "./drag-across.js";

/**
 * One way to choose among the legal moves. A turn may have several, such as cards and a button to pass.
 * @typedef {object} Picker
 * @property {string[]} moves The legal moves that it offers.
 * @property {string} [prompt] What to do, in a few words.
 * @property {Node[]} controls What it puts under the table.
 * @property {() => void} focus
 * @property {(move: string) => void} suggest Points out one of its moves, and does not make it.
 *
 * @typedef {object} Turn
 * @property {HTMLElement} felt The table, as it has just been drawn.
 * @property {object} scene
 * @property {string[]} hand The cards of the seat to act, which may be dummy.
 * @property {(move: string) => void} send
 * @property {(message: string) => void} object Says why a click does nothing.
 * @property {() => void} withdrawObjection
 */

const HAND_STRIDES = { ArrowLeft: -1, ArrowRight: 1 };

/** Makes buttons of the cards of the seat to act, and returns them. */
function pressableHand({ felt, scene, hand }, first, press) {
  const fan = felt.querySelector(`.seat[data-seat="${scene.toAct}"] .held`);
  const cards = [...fan.querySelectorAll("[data-card]")];
  fan.classList.add("in-play");
  fan.setAttribute("role", "toolbar");
  fan.setAttribute("aria-label", "Cards to play");
  cards.forEach((card, at) => card.setAttribute("aria-label", cardWords(hand[at])));
  makePressable(cards, { first, strides: HAND_STRIDES, press });
  return cards;
}

function markPlayable(card, isPlayable) {
  card.classList.toggle("playable", isPlayable);
  card.setAttribute("aria-description", isPlayable ? "playable" : "not playable");
}

/**
 * For moves that are one card each. Any card can be tried, so that the server says what is wrong with it.
 * @returns {?Picker}
 */
export function cardPicker(legal, turn) {
  const { hand, scene, send } = turn;
  const moves = legal.filter((move) => hand.includes(move));
  if (scene.movesNameRanks || moves.length === 0) return null;
  const first = hand.findIndex((card) => moves.includes(card));
  const cards = pressableHand(turn, first, (at) => send(hand[at]));
  cards.forEach((card, at) => markPlayable(card, moves.includes(hand[at])));

  function suggest(move) {
    const card = cards[hand.indexOf(move)];
    card.classList.add("suggested");
    card.focus();
  }
  return { moves, prompt: "play a card", controls: [], focus: () => cards[first].focus(), suggest };
}

/** The ranks of `move` that remain once `ranks` are taken from it, or null if it lacks one of them. */
function ranksBeyond(move, ranks) {
  const rest = [...move];
  for (const rank of ranks) {
    if (!rest.includes(rank)) return null;
    rest.splice(rest.indexOf(rank), 1);
  }
  return rest;
}

/**
 * For moves that name several ranks. The cards stand out that can join those already picked in some legal move.
 * @returns {?Picker}
 */
export function ranksPicker(legal, turn) {
  const ranks = turn.hand.map((card) => cardParts(card).rank);
  const moves = legal.filter((move) => ranksBeyond(ranks, move));
  if (!turn.scene.movesNameRanks || moves.length === 0) return null;
  const picked = new Set();
  const pickedRanks = () => ranks.filter((_, at) => picked.has(at)).reverse();
  const first = ranks.findIndex((rank) => moves.some((move) => move.includes(rank)));
  const cards = pressableHand(turn, first, toggle);
  const play = actionButton("Play", playPicked, { class: "primary play-picked" });
  const clear = actionButton("Clear", () => pickOnly(""));

  function draw() {
    const chosen = pickedRanks();
    const mayJoin = new Set(moves.flatMap((move) => ranksBeyond(move, chosen) ?? []));
    cards.forEach((card, at) => {
      card.setAttribute("aria-pressed", picked.has(at));
      markPlayable(card, picked.has(at) || mayJoin.has(ranks[at]));
    });
    for (const button of [play, clear]) button.setAttribute("aria-disabled", picked.size === 0);
  }

  function toggle(at) {
    if (!picked.delete(at)) picked.add(at);
    turn.withdrawObjection();
    draw();
  }

  /** A drag picks the cards that it covers, or puts them back if it starts on one that is picked. */
  function followDrags() {
    let before, picks;
    function onStart(first) {
      before = new Set(picked);
      picks = !picked.has(first);
      turn.withdrawObjection();
    }
    function onRange(low, high) {
      cards.forEach((_, at) => ((at >= low && at <= high ? picks : before.has(at)) ? picked.add(at) : picked.delete(at)));
      draw();
    }
    onDragAcross(cards[0].parentElement, cards, { onStart, onRange });
  }

  function pickOnly(move) {
    picked.clear();
    for (const wanted of move) picked.add(ranks.findIndex((rank, at) => rank === wanted && !picked.has(at)));
    draw();
  }

  function playPicked() {
    if (picked.size > 0) turn.send(pickedRanks().join(""));
    else turn.object("pick the cards to play first");
  }

  function suggest(move) {
    pickOnly(move);
    play.focus();
  }

  followDrags();
  draw();
  return { moves, prompt: "pick cards to play", controls: [play, clear], focus: () => cards[first].focus(), suggest };
}
