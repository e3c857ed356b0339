// The page of a duplicate session, which `score` writes.

import { html, page, withCode, withTrueMinus } from "../shared/base.js";
import { data } from "../shared/data.js";
import { counted } from "../shared/figures.js";
import { mastheadOf } from "../shared/masthead.js";
import { gameDialog } from "../viewer/dialog.js";
import { boardPanel } from "./board.js";

/**
 * @typedef {object} Session
 * @property {string} title
 * @property {string} size
 * @property {string} method
 * @property {string} unit
 * @property {string[]} columns
 * @property {string[][]} standings
 * @property {string[]} remarks
 * @property {import("./board.js").Board[]} boards
 * @property {{board: number, source: string, story: object}[]} reviews
 */

/** @type {Session} */
const { title, size, method, unit, columns, standings, remarks, boards, reviews } = data;

/**
 * Marks a pair's results on every board.
 * @param {Event} event
 */
function togglePair({ currentTarget: pressed }) {
  if (!(pressed instanceof HTMLElement)) return;
  const isChosen = pressed.ariaPressed !== "true";
  for (const button of document.querySelectorAll(".standings button")) {
    button.ariaPressed = String(isChosen && button === pressed);
  }
  for (const cell of document.querySelectorAll(".traveller .pair")) {
    cell.classList.toggle("marked", isChosen && cell.getAttribute("data-names") === pressed.textContent);
  }
}

function standingsTable() {
  const naming = columns.includes("names") ? "names" : "id";
  const isOfPairs = !size.includes("team");
  /** @param {string} text */
  const pairButton = (text) =>
    html(
      "button",
      { type: "button", "aria-pressed": "false", title: "Mark their results", click: togglePair },
      text,
    );
  /** @type {(text: string, at: number) => HTMLElement} */
  const cell = (text, at) =>
    columns[at] === naming
      ? html("th", { scope: "row", class: "names" }, isOfPairs && text ? pairButton(text) : text)
      : html("td", { class: columns[at] }, columns[at] === "id" ? text : withTrueMinus(text));
  const headings = columns.map((name) =>
    html("th", { scope: "col", class: name === naming ? "names" : name }, name),
  );
  const rows = standings.map((row) => html("tr", {}, row.map(cell)));
  const table = html("table", {}, html("thead", {}, html("tr", {}, headings)), html("tbody", {}, rows));
  return html(
    "div",
    { class: "panel standings", tabindex: 0, role: "group", "aria-label": "The standings" },
    table,
  );
}

const remarkList = () =>
  html(
    "ul",
    { class: "panel remarks" },
    remarks.map((remark) => html("li", {}, withCode(remark))),
  );

function boardList() {
  const reviewOf = new Map(reviews.map(({ board, source }, index) => [`${board} ${source}`, index]));
  const panels = boards.map((board, place) =>
    boardPanel(board, unit, ({ source }) => {
      const index = reviewOf.get(`${place} ${source}`);
      return index === undefined ? undefined : () => enterGame(index);
    }),
  );
  return html("div", { class: "boards" }, panels);
}

const sections = [
  { id: "standings", heading: "Standings", count: standings.length, draw: standingsTable },
  { id: "remarks", heading: counted(remarks.length, "remark"), count: remarks.length, draw: remarkList },
  { id: "boards", heading: "Boards", count: boards.length, draw: boardList },
].filter(({ count }) => count > 0);

const links = sections.map(({ id, heading }) => html("a", { href: `#${id}` }, heading));
const masthead = mastheadOf(
  "session",
  html("h1", {}, title || size),
  html("p", { class: "sources" }, title && `${size}. `, withCode(method)),
  html("nav", { "aria-label": "Sections" }, links),
);
document.title = title || `Kibitzer session: ${size}`;
const drawn = sections.map(({ id, heading, draw }) =>
  html("section", { id }, html("h2", {}, heading), draw()),
);
page?.append(html("div", { class: "report" }, masthead, drawn));

const games = reviews.map(({ board, source, story }) => ({
  why: `Board ${boards[board].name}`,
  place: source,
  story,
}));
const enterGame = gameDialog(games, "#boards");
