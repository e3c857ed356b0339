// Cards and icons as SVG, so that none of them depends on a font's symbols.
// @ts-nocheck

import { svg } from "./base.js";

export const SUIT_ORDER = "SHDC";
const SUIT_ART = {
  S: { word: "Spades", path: "M10 0C7 5 1 8 1 12.3a4.2 4.2 0 0 0 8 1.8Q8.8 18 6.5 20h7Q11.2 18 11 14.1a4.2 4.2 0 0 0 8-1.8C19 8 13 5 10 0z" },
  H: { word: "Hearts", path: "M10 19.5C7 14.5 .6 11 .6 5.8A4.8 4.8 0 0 1 10 4.6a4.8 4.8 0 0 1 9.4 1.2C19.4 11 13 14.5 10 19.5z" },
  D: { word: "Diamonds", path: "M10 0Q13.5 5.5 18 10 13.5 14.5 10 20 6.5 14.5 2 10 6.5 5.5 10 0z" },
  C: { word: "Clubs", path: "M7.3 8.2a4.5 4.5 0 1 1 5.4 0A4.4 4.4 0 1 1 11 14Q11.2 18 13.5 20h-7Q8.8 18 9 14A4.4 4.4 0 1 1 7.3 8.2z" },
};
const RANK_WORDS = { T: "10", J: "Jack", Q: "Queen", K: "King", A: "Ace", B: "Black joker", R: "Red joker" };
const HEADWEAR = {
  K: "M23 37l-2-15 8 7 7-11 7 11 8-7-2 15zM34.5 9h3v3h3v3h-3v4h-3v-4h-3v-3h3z",
  Q: "M24 37l-3-12 7 5 2-10 6 8 6-8 2 10 7-5-3 12zM36 17l3 4-3 4-3-4z",
  J: "M23 37q-2-12 12-12 2-10 15-11-1 8-8 12 8 3 7 11z",
};
const ICON_PATHS = {
  first: "M5 5h2.5v14H5zM19 5v14L8.5 12z",
  back: "M15 4l2 2-6 6 6 6-2 2-8-8z",
  play: "M7 4l13 8-13 8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  next: "M9 4L7 6l6 6-6 6 2 2 8-8z",
  last: "M16.5 5H19v14h-2.5zM5 5v14l10.5-7z",
  legal: "M3 13l3-3 4 4 8-9 3 3-11 12z",
  dash: "M4 10h16v4H4z",
  attempt: "M4 7l3-3 5 5 5-5 3 3-5 5 5 5-3 3-5-5-5 5-3-3 5-5z",
};

export const inked = (d, fill, more = {}) => svg("path", { d, fill, ...more });
export const iconArt = (name) =>
  svg("svg", { class: "glyph", viewBox: "0 0 24 24", "aria-hidden": "true" }, inked(ICON_PATHS[name], "currentColor"));

/** A suit's pip, to go in a line of text. */
export const pipArt = (suit) =>
  svg("svg", { class: `pip suit-${suit}`, viewBox: "0 0 20 20", role: "img", "aria-label": SUIT_ART[suit].word },
    inked(SUIT_ART[suit].path, "currentColor"));

export const hasSuit = (card) => /^[SHDC](\d+|[TJQKA])$/.test(card);
/** Splits "HT" or "S13". Jokers have no suit, and a record may leave the suits out. */
export const cardParts = (card) => (hasSuit(card) ? { suit: card[0], rank: card.slice(1) } : { suit: "", rank: card });
export const rankLabel = (rank) => (rank === "T" ? "10" : rank);

export function cardWords(card) {
  const { suit, rank } = cardParts(card);
  return (RANK_WORDS[rank] ?? rank) + (suit && ` of ${SUIT_ART[suit].word}`);
}

/** The face of a card. Its top left corner is enough to tell it in a fan. */
export function cardArt(card) {
  const { suit, rank } = cardParts(card);
  const label = rankLabel(rank);
  const pip = (x, y, size) =>
    svg("path", { d: SUIT_ART[suit].path, transform: `translate(${x - size / 2} ${y}) scale(${size / 20})` });
  const text = (words, x, y, size, more) => svg("text", { x, y, "font-size": size, ...more }, words);
  const squeezed = label.length > 1 || label === "Q" ? { textLength: 14.5, lengthAdjust: "spacingAndGlyphs" } : {};
  const parts = [];
  if (rank === "B" || rank === "R") {
    // The red joker's cap is solid and the black one's hollow, and their first letters differ.
    const cap = "M25 58q1-14-5-14 8-9 13 4-1-14 5-21 4 9 4 21 6-13 13-4-6 0-4 14zM25 61h26v4H25z";
    parts.push(
      text(rank, 9, 18, 17),
      [..."JOKER"].map((letter, at) => text(letter, 9, 32 + at * 11, 11)),
      inked(cap, rank === "R" ? "currentColor" : "none", { stroke: "currentColor", "stroke-width": 1.5 }),
      [[20, 47], [38, 25], [55, 47]].map(([cx, cy]) => svg("circle", { cx, cy, r: 2.6, fill: "#d9a21b" })),
    );
  } else {
    parts.push(text(label, 9, 19, 18, squeezed), suit && pip(9, 23, 13));
    if (rank in HEADWEAR) parts.push(inked(HEADWEAR[rank], "#d9a21b", { transform: "translate(8 12) scale(.92)" }));
    parts.push(suit ? pip(41, 50, 28) : text(label, 41, 74, label.length > 1 ? 22 : 28));
  }
  const isRed = suit === "H" || suit === "D" || rank === "R";
  return svg("svg", { viewBox: "0 0 60 84", class: isRed ? "red-ink" : "black-ink", "aria-hidden": "true" }, parts);
}

/** Text in which a bid such as "4S" has a pip for its suit. */
export function withPips(text) {
  const textsAndSuits = text.split(/(?<=\b[1-7])([SHDC])(?=X{0,2}\b)/);
  return textsAndSuits.map((part, at) => (at % 2 ? pipArt(part) : part));
}

/** A move's notation, with a pip for the suit of a card or a bid. */
export function moveLabel(move) {
  const { suit, rank } = cardParts(move);
  return suit ? [pipArt(suit), rankLabel(rank)] : withPips(move);
}

/** A sentence in which a card such as "H9" has a pip too. */
export function withCards(text) {
  const textsAndCards = text.split(/\b([SHDC](?:1[0-3]|[2-9TJQKA]))\b/);
  return textsAndCards.flatMap((part, at) => (at % 2 ? moveLabel(part) : withPips(part)));
}
