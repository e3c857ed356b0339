// The words beside the table: the list of moves, the caption of a step, and the ending.
// @ts-nocheck

import { moveLabel, withPips } from "../shared/art.js";
import { html, withTrueMinus } from "../shared/base.js";
import { markBadge } from "../table/table.js";

/** A longer list of legal moves scrolls, so the Tab key must reach it. */
const MOVES_WITHOUT_SCROLLING = 20;
/** A seat's plate may cut a longer name short. */
const LETTERS_ON_A_PLATE = 20;

function endingTitle({ kind, rule }) {
  if (kind === "fault") return `Illegal: ${rule}`;
  return kind === "ended" ? "Final score" : "Stopped";
}

/** The notation of a refused move can be that of a legal one, if it leaves out the seat or the suits. */
function attemptTitle({ rule, attempt, legal }) {
  if (rule === "out_of_turn") return "Attempted out of turn";
  if (rule === "card_not_held" && legal.includes(attempt)) return "Attempted, in a suit that is not held";
  return "Attempted";
}

/** The final score, the reason for a stop, or the fault. */
export function endingPanel({ ending, seats }) {
  const { kind, text, scores, attempt, legal, event } = ending;
  const moves = (mark, title, list) => html("div", { class: `options ${mark}` },
    html("div", {}, markBadge(mark), title),
    html("div", { class: "chips", tabindex: list.length > MOVES_WITHOUT_SCROLLING && 0 },
      list.map((move) => html("code", {}, moveLabel(move)))));
  const score = (seat, index) =>
    html("div", { "data-seat": seat.name }, html("dt", {}, seat.word), html("dd", {}, withTrueMinus(scores[index])));
  return html("section", { class: `ending ${kind}` },
    html("h3", {}, endingTitle(ending), kind === "fault" && event >= 0 && html("small", {}, ` event ${event}`)),
    html("p", {}, kind === "ended" ? withPips(text) : text),
    scores && html("dl", {}, seats.map(score)),
    attempt && moves("attempt", attemptTitle(ending), [attempt]),
    legal?.length > 0 && moves("legal", `Legal moves (${legal.length})`, legal));
}

/** The players' names in full, or null if the plates have room for them. */
export function playerList(seats) {
  const named = seats.filter((seat) => seat.player);
  if (named.every((seat) => seat.player.length <= LETTERS_ON_A_PLATE)) return null;
  return html("dl", { class: "full-names", "aria-label": "Players" },
    named.map((seat) => [html("dt", {}, seat.word), html("dd", {}, seat.player)]));
}

/** The list of moves. A seat's view tells neither what is to come nor who moves, which gives away the tricks. */
export function moveList(story, jump) {
  const node = html("div", { class: "move-list", role: "group", "aria-label": "Moves" });
  const headings = story.steps.map((step) => step.heading && html("h3", {}, step.heading));
  const buttons = story.steps.map((_, at) => {
    const button = html("button", { type: "button", click: () => jump(at) });
    node.append(headings[at] ?? "", button);
    return button;
  });

  function reveal() {
    const current = node.querySelector("[aria-current]");
    if (current) node.scrollTop = current.offsetTop - (node.clientHeight - current.offsetHeight) / 2;
  }

  function draw(at, view) {
    const hadFocus = node.contains(document.activeElement);
    story.steps.forEach((step, place) => {
      const button = buttons[place];
      const isKeptBack = place > at && view !== null;
      headings[place]?.toggleAttribute("hidden", isKeptBack);
      const text = isKeptBack ? `Move ${place}` : step.lines.join(". ");
      if (button.dataset.text !== text) button.replaceChildren(...withPips(text));
      button.dataset.text = text;
      button.tabIndex = place === at ? 0 : -1;
      button.classList.toggle("ahead", place > at);
      if (place === at) button.setAttribute("aria-current", "step");
      else button.removeAttribute("aria-current");
    });
    if (hadFocus) buttons[at].focus({ preventScroll: true });
    reveal();
  }
  return { node, draw, reveal, putUnder: (at, note) => buttons[at].after(note) };
}

/** What the live region says of a step. A note can give cards away, so other seats do not see it. */
export function stepCaption(story, at, view) {
  const step = story.steps[at];
  const heading = story.steps.slice(0, at + 1).findLast((earlier) => earlier.heading)?.heading ?? "Start";
  const isLast = at === story.steps.length - 1;
  return [
    html("p", {}, html("b", {}, heading), " ", withPips(step.lines.map((line) => `${line}.`).join(" "))),
    step.note && (view === null || view === step.seat) && html("p", { class: "remark" }, `Note: ${step.note}`),
    isLast && html("p", { class: "unseen" }, `${endingTitle(story.ending)}. ${story.ending.text}`),
  ].filter(Boolean);
}
