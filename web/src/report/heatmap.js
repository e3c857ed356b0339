// Where each card went, against what a fair dealer gives. A triangle says all that the colour does.
// @ts-nocheck

import { cardParts, cardWords, pipArt, rankLabel, SUIT_ORDER } from "../shared/art.js";
import { capitalised, cssVariables, html, svg } from "../shared/base.js";
import { hasPicture, pieceArt } from "../shared/pieces.js";
import { counted, numberText } from "../shared/figures.js";

/** In standard deviations: where a cell gets its triangle, and where it stops growing. */
const MARKED_FROM = 2;
const FULL_AT = 5;

function heatCell(deviation, attributes = {}) {
  const strength = Math.min(Math.abs(deviation), FULL_AT) / FULL_AT;
  const triangle = svg("svg", { viewBox: "-10 -10 20 20", "aria-hidden": "true" },
    svg("path", { d: "M0-7l8 13H-8z", transform: `scale(${strength} ${strength * Math.sign(deviation)})` }));
  const kind = `heat ${deviation > 0 ? "over" : "under"}`;
  return html("div", { class: kind, style: cssVariables({ strength }), ...attributes }, Math.abs(deviation) >= MARKED_FROM && triangle);
}

/** A card's name, or a piece's, as words and as the head of a column. */
function heatHeading(label) {
  const [colour, name] = label.split(" ");
  if (hasPicture(name)) return { words: capitalised(label), head: pieceArt({ name, isRed: colour === "red" }) };
  return { words: cardWords(label), head: rankLabel(cardParts(label).rank) };
}

function cellSentence(card, place, [seen, expected, deviation]) {
  const distance = `${numberText(Math.abs(deviation), 1)} standard deviations ${deviation < 0 ? "below" : "above"}`;
  return `${heatHeading(card.name).words} to ${place}: ${counted(seen, "time")}, ${distance} the expected ${numberText(expected, 1)}.`;
}

/** The cards of one suit as columns, with a row for each place. */
function heatBlock(suit, cards, places) {
  const head = ({ name }) => html("th", { scope: "col", "aria-label": heatHeading(name).words }, heatHeading(name).head);
  function cell(card, place, at) {
    const [, , deviation] = card.cells[at];
    return html("td", {}, heatCell(deviation, {
      role: "img",
      tabindex: -1,
      "aria-label": cellSentence(card, place, card.cells[at]),
      "data-distance": Math.abs(deviation),
    }));
  }
  return html("table", { style: cssVariables({ columns: cards.length }) },
    html("thead", {}, html("tr", {}, html("td", {}, suit && pipArt(suit)), cards.map(head))),
    html("tbody", {}, places.map((place, at) =>
      html("tr", {}, html("th", { scope: "row" }, place.replace("the ", "")), cards.map((card) => cell(card, place, at))))));
}

export function heatMap({ cards, places }) {
  const blocks = [...SUIT_ORDER, ""]
    .map((suit) => [suit, cards.filter(({ name }) => cardParts(name).suit === suit)])
    .filter(([, members]) => members.length > 0)
    .map(([suit, members]) => heatBlock(suit, members, places));
  const readout = html("p", { class: "readout", "aria-hidden": "true" });
  const lines = blocks.flatMap((block) => [...block.tBodies[0].rows].map((row) => [...row.querySelectorAll(".heat")]));
  let current = lines.flat().reduce((a, b) => (+b.dataset.distance > +a.dataset.distance ? b : a));

  /** The whole map is one stop for the Tab key. */
  function select(cell) {
    if (!cell) return;
    current.tabIndex = -1;
    current = cell;
    current.tabIndex = 0;
    readout.textContent = current.getAttribute("aria-label");
  }

  function onKey(event) {
    const stride = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
    if (!stride) return;
    const [down, across] = stride;
    const row = lines.findIndex((line) => line.includes(current));
    const column = lines[row].indexOf(current) + across;
    const line = lines[row + down];
    line?.[Math.min(column, line.length - 1)]?.focus();
    event.preventDefault();
  }

  select(current);
  const onPoint = ({ target }) => select(target.closest(".heat"));
  const scale = [-5, -3.5, -2, 0, 2, 3.5, 5].map((deviation) => heatCell(deviation));
  return [
    html("div", { class: `heat-map ${blocks.length > 1 ? "by-suit" : ""}`, pointerover: onPoint, focusin: onPoint, keydown: onKey }, blocks),
    readout,
    html("p", { class: "legend" },
      html("span", { "aria-hidden": "true" }, "too seldom", html("span", { class: "scale" }, scale), "too often"),
      `A triangle marks ${MARKED_FROM} standard deviations or more. About 1 cell in 20 gets one by chance.`),
  ];
}
