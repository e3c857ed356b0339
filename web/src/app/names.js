// What a served page calls the players. A record has `P2` and `greedy@1`, and a person reads a name or a level.

import { ranksInWords } from "../table/move-words.js";

/** From the weakest. */
export const LEVELS = new Map([
  ["random", "Beginner"],
  ["greedy", "Amateur"],
  ["search", "Veteran"],
  ["expert", "Expert"],
]);
const NUMBERED_SEAT = /\bP([1-6])\b/g;
const LETTERS_IN_A_SENTENCE = 16;

/** @typedef {{name: string, word: string, player: string}} Seat */

/** @param {string} word Such as "North" or "P2". */
export const seatInWords = (word) => word.replace(NUMBERED_SEAT, "Player $1");

/**
 * A person who gave no name has none.
 * @param {string} player
 */
const playerName = (player) =>
  /^human(#\d+)?$/.test(player) ? "" : (LEVELS.get(player.replace(/(:\d+)?@\d+$/, "")) ?? player);

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > LETTERS_IN_A_SENTENCE
    ? `${letters.slice(0, LETTERS_IN_A_SENTENCE - 1).join("")}\u2026`
    : name;
}

/**
 * A point of the compass stays, with its player's name beside it. A number makes way for the name.
 * @param {Seat} seat
 * @param {number} index
 * @param {Seat[]} seats
 */
function namedSeat(seat, index, seats) {
  const name = playerName(seat.player);
  if (seatInWords(seat.word) === seat.word) return { ...seat, player: name };
  const isShared = seats.filter(({ player }) => shortened(playerName(player)) === shortened(name)).length > 1;
  const word = name ? shortened(name) + (isShared ? ` ${index + 1}` : "") : seatInWords(seat.word);
  return { ...seat, word, player: "" };
}

/**
 * @param {string} text
 * @param {Seat[]} seats Those of a story that has its names.
 */
export const textWithNames = (text, seats) =>
  text.replace(NUMBERED_SEAT, (seat) => seats.find(({ name }) => name === seat)?.word ?? seat);

/**
 * The story, and its review if it has one, in a player's words.
 * @param {any} story
 */
export function withNames(story) {
  const seats = story.seats.map(namedSeat);
  const named = (/** @type {string} */ text) => textWithNames(text, seats);
  const sentence = (/** @type {string} */ line) =>
    named(line.replace(/(?<=(?:leads|plays|kitty,) )[2-9TJQKABR]+(?= \(|$)/, ranksInWords));
  /** @param {any} step */
  function namedStep({ lines, scene, ...step }) {
    const labels = scene.labels.map((/** @type {[string, string, number]} */ [move, words, price]) => [
      move,
      named(words),
      price,
    ]);
    return {
      ...step,
      lines: lines.map(scene.movesNameRanks ? sentence : named),
      scene: { ...scene, labels, facts: scene.facts.map(named) },
    };
  }
  /** @param {any} decision */
  const namedDecision = (decision) => ({
    ...decision,
    graph: decision.graph && { ...decision.graph, line: named(decision.graph.line) },
  });
  const { steps, ending, review } = story;
  return {
    ...story,
    seats,
    steps: steps.map(namedStep),
    ending: { ...ending, text: named(ending.text) },
    review: review && { ...review, filter: null, moves: review.moves.map(namedDecision) },
  };
}
