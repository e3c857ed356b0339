// A move as a player would say it.

import { moveLabel, rankLabel } from "../shared/art.js";

/**
 * @typedef {object} Wording The part of a scene that says what its legal moves are called.
 * @property {[string, string, number][]} labels Each has a move's notation, its words, and its price or 0.
 * @property {boolean} movesNameRanks
 */

/** @type {Record<string, string>} */
const JOKERS = { B: "black joker", R: "red joker" };
/** @type {Record<string, string>} */
const CALLS = { X: "Double", XX: "Redouble", pass: "Pass" };

/** @param {string} ranks Such as "9TJQK". */
export function ranksInWords(ranks) {
  if (ranks === "BR") return "both jokers";
  return [...ranks].map((rank) => JOKERS[rank] ?? rankLabel(rank)).join("\u202f");
}

/**
 * @param {string} move
 * @param {Wording} scene
 */
export function labelOf(move, { labels }) {
  const [, words, price] = labels.find(([notation]) => notation === move) ?? [move, CALLS[move] ?? null, 0];
  return { words, price };
}

/**
 * @param {string} move
 * @param {Wording} scene The position before it.
 */
export function moveWords(move, scene) {
  if (/^[a-z]\d+$/.test(move)) return `Flip ${move}`;
  if (/^[a-z]\d+[-x][a-z]\d+$/.test(move)) return move.replace("-", "\u2013").replace(/(?<=\d)x/, "\u00d7");
  const isOfRanks = scene.movesNameRanks && /^[2-9TJQKABR]+$/.test(move);
  return labelOf(move, scene).words ?? (isOfRanks ? ranksInWords(move) : moveLabel(move));
}
