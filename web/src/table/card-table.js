// The table of a card game, for any number of seats.
// @ts-nocheck

import { cardArt, cardParts, cardWords, hasSuit, SUIT_ORDER } from "../shared/art.js";
import { classes, cssVariables, html } from "../shared/base.js";
import { potArt, tossChip } from "./chips.js";
import { callTable, factChips, isHandShown, MARK_WORDS, markBadge, priceClasses, seatPlate } from "./table.js";
/** @import { Table } from "./table.js" */

/** On a phone, a hand at the side that is not sorted by suit breaks into rows of so many cards. */
const CARDS_IN_A_ROW = 7;
/** On a phone, a longer play at the side breaks into rows of equal length. */
const PLAYED_IN_A_ROW = 10;
/** The cards of a larger pile overlap. */
const MOST_CARDS_SPREAD = 4;
const SLIDE_MS = 280;

/**
 * The indexes of the seats at each side of the table, those at the left and right from the far end on.
 * One seat is near. The others go in pairs to the left and right, and an odd one sits opposite.
 */
function seatsBySide(seatCount, nearest, isClockwise) {
  const inOrderOfPlay = Array.from({ length: seatCount - 1 }, (_, steps) => (nearest + 1 + steps) % seatCount);
  const clockwise = isClockwise ? inOrderOfPlay : inOrderOfPlay.toReversed();
  const pairs = Math.floor(clockwise.length / 2);
  const rightFrom = clockwise.length - pairs;
  return {
    far: clockwise.slice(pairs, rightFrom),
    left: clockwise.slice(0, pairs).reverse(),
    right: clockwise.slice(rightFrom),
    near: [nearest],
  };
}

/** The class that the style sheet lays these sides out by. */
function tableShape({ far, left }) {
  if (left.length !== 1) return "ring";
  return far.length > 0 ? "cross" : "triangle";
}

/** For each card of a hand: "attempt", "legal" or null. */
function cardMarks(hand, fault, scene, seat) {
  const acts = scene.toAct === seat.name;
  const ranksOf = (move) => {
    const namesRanks = acts && scene.movesNameRanks && /^[2-9TJQKABR]+$/.test(move ?? "");
    return namesRanks ? [...move] : [];
  };
  // Under these rules the attempt was not made of this hand's cards, though it may have their ranks.
  const isOfOtherCards = ["out_of_turn", "card_not_held"].includes(fault.rule);
  const attemptedRanks = isOfOtherCards ? [] : ranksOf(fault.attempt);
  const legalRanks = new Set(fault.legal.flatMap(ranksOf));
  return hand.map((card) => {
    const { suit, rank } = cardParts(card);
    if (attemptedRanks.includes(rank)) {
      attemptedRanks.splice(attemptedRanks.indexOf(rank), 1);
      return "attempt";
    }
    if (suit && card === fault.attempt) return "attempt";
    const isLegal = fault.legal.includes(card) || legalRanks.has(rank);
    return acts && isLegal ? "legal" : null;
  });
}

/** The most rows that a hand of the scene may break into. */
function rowsNeeded({ places, bySuit }) {
  const largestHand = Math.max(1, ...places.map((place) => place.hand.length));
  return bySuit ? Math.min(SUIT_ORDER.length, largestHand) : Math.ceil(largestHand / CARDS_IN_A_ROW);
}

/** The row of each card. Hidden cards are never grouped by suit, which would give them away. */
function cardRows(cards, bySuit, shown) {
  if (bySuit && shown) return cards.map((card) => cardParts(card).suit);
  const suitCount = SUIT_ORDER.length;
  const perRow = bySuit ? Math.max(suitCount, Math.ceil(cards.length / suitCount)) : CARDS_IN_A_ROW;
  return cards.map((_, at) => Math.floor(at / perRow));
}

/** The row of each card of a play. */
function playedRows(cards) {
  const rowCount = Math.ceil(cards.length / PLAYED_IN_A_ROW);
  return cards.map((_, at) => Math.floor((at * rowCount) / cards.length));
}

/** The place of the card `at`, both in one fan and in short rows. The style sheet chooses by the room there is. */
function cardPlace(rows, at) {
  const firstInRow = rows.indexOf(rows[at]);
  const rowGaps = rows.lastIndexOf(rows[at]) - firstInRow;
  return cssVariables({
    at: at - (rows.length - 1) / 2,
    gaps: Math.max(rows.length - 1, 1),
    row: [...new Set(rows)].indexOf(rows[at]),
    "row-at": at - firstInRow - rowGaps / 2,
    "row-gaps": Math.max(rowGaps, 1),
  });
}

/** A card's value. Its strip of a fan is narrow, so the decimal is apart, to go on a line of its own. */
function cardPriceTag({ shortText }) {
  const [whole, decimal] = shortText.split(".");
  return html("span", { class: "price-tag" }, whole, decimal && html("small", {}, `.${decimal}`));
}

/** Overlapping cards. */
function cardFan(cards, { kind, label, shown = true, bySuit = false, marks = [], prices = [] }) {
  const rows = kind === "played" ? playedRows(cards) : cardRows(cards, bySuit, shown);
  const nodes = cards.map((card, at) => {
    const style = cardPlace(rows, at);
    if (!shown) return html("span", { class: "playing-card down", style });
    const price = prices.find(({ move }) => hasSuit(card) && move === card);
    return html("span", { class: classes("playing-card", marks[at], price && priceClasses(price)), style, "data-card": card },
      cardArt(card), markBadge(marks[at]), price && cardPriceTag(price));
  });
  const words = (card, at) => cardWords(card) + (marks[at] ? ` (${MARK_WORDS[marks[at]]})` : "");
  const contents = shown ? cards.map(words).join(", ") || "no cards" : `${cards.length} face down`;
  const style = cssVariables({ "own-rows": new Set(rows).size });
  return html("div", { class: `fan ${kind}`, style, role: "img", "aria-label": `${label}: ${contents}` }, nodes);
}

function pileNode({ name, cards, open }, view) {
  const kind = cards.length > MOST_CARDS_SPREAD ? "stacked" : "spread";
  return html("div", { class: "pile" }, name, cardFan(cards, { kind, label: name, shown: open || view === null }));
}

/** A seat's plate and hand. */
function seatNode(seat, index, frame) {
  const { scene, view, fault } = frame;
  const place = scene.places[index];
  const hand = cardFan(place.hand, {
    kind: "held",
    label: `${seat.word} holds`,
    shown: isHandShown(place, seat, view),
    bySuit: scene.bySuit,
    marks: fault ? cardMarks(place.hand, fault, scene, seat) : [],
    prices: scene.toAct === seat.name ? frame.prices : [],
  });
  return html("div", { class: "seat", "data-seat": seat.name }, seatPlate(seat, index, frame), hand);
}

/** Whoever is to lead after a finished trick has taken it. */
function trickResult(scene, seat) {
  if (!scene.trickIsOver || !scene.toAct) return null;
  return scene.toAct === seat.name ? "taken" : "beaten";
}

/** What a seat has put in the middle. */
function laidNode(seat, index, { scene, mover }) {
  const { played, passed } = scene.places[index];
  const kind = classes("laid", trickResult(scene, seat), scene.sensation && mover === seat.name && "sensational");
  return html("div", { class: kind, "data-seat": seat.name, "data-new": mover === seat.name },
    played.length > 0 && cardFan(played, { kind: "played", label: `${seat.word} played` }),
    passed && html("span", { class: "passed", role: "img", "aria-label": `${seat.word} passed` }, "pass"));
}

/** Where a seat's hand is on the screen, and each card of it that is face up. */
function measureHand(table, seatName) {
  const hand = table.querySelector(`.seat[data-seat="${seatName}"] .held`);
  if (!hand) return null;
  const cards = [...hand.querySelectorAll("[data-card]")];
  return {
    whole: hand.getBoundingClientRect(),
    cards: new Map(cards.map((card) => [card.dataset.card, card.getBoundingClientRect()])),
  };
}

/** Slides the cards just played from where they were in the hand. */
function slideFrom(hand, table) {
  for (const card of table.querySelectorAll("[data-new] .playing-card")) {
    const from = hand.cards.get(card.dataset.card) ?? hand.whole;
    const to = card.getBoundingClientRect();
    const across = from.x + from.width / 2 - (to.x + to.width / 2);
    const translate = `${across}px ${from.y - to.y}px`;
    card.animate([{ translate }, { translate: "0 0" }], { duration: SLIDE_MS, easing: "ease-out" });
  }
}

/** Whether anything lies on the table besides the hands. */
const usesMiddle = ({ places, piles, calls }) =>
  piles.length > 0 || calls.length > 0 || places.some((place) => place.played.length > 0 || place.passed);

/**
 * It keeps room for the largest hand that it has seen, and for the middle once that has been used, so that it
 * does not shrink as cards are played.
 * @returns {Table}
 */
export function cardTable(seats, firstScene) {
  const node = html("div");
  let rows = rowsNeeded(firstScene);
  let isBare = true;
  let { pot } = firstScene;

  function draw(frame) {
    const { scene, view } = frame;
    rows = Math.max(rows, rowsNeeded(scene));
    if (usesMiddle(scene)) isBare = false;
    const nearest = view === null ? scene.nearest : seats.findIndex((seat) => seat.name === view);
    const sides = seatsBySide(seats.length, nearest, scene.isClockwise);
    const shape = tableShape(sides);
    const atEachSide = (drawSeat) => Object.entries(sides).map(([side, indexes]) =>
      html("div", { class: `side ${side}` }, indexes.map((index) => drawSeat(seats[index], index, frame))));
    const isCompact = shape === "cross" && scene.places.every((place) => place.played.length <= 1);
    const handBefore = frame.animated && measureHand(node, frame.mover);

    node.className = classes("felt of-hands", shape, isBare && "bare");
    node.style.cssText = cssVariables({ rows });
    node.replaceChildren(
      html("div", { class: "facts" }, scene.pot > 0 && potArt(scene.pot), scene.piles.map((pile) => pileNode(pile, view)), factChips(scene)),
      ...atEachSide(seatNode),
      html("div", { class: classes("middle", isCompact && "compact") },
        frame.bidding ? callTable(seats, scene.calls) : atEachSide(laidNode)),
    );
    const calls = node.querySelector(".calls");
    calls?.scrollTo(0, calls.scrollHeight);
    if (handBefore) slideFrom(handBefore, node);
    if (frame.animated && scene.sensation) node.append(html("div", { class: "sensation", "aria-hidden": "true" }, `${scene.sensation}!`));
    if (frame.animated && scene.pot > pot) tossChip(node, frame.mover);
    pot = scene.pot;
  }
  return { node, draw };
}
