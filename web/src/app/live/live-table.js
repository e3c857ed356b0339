// The table at which a person plays: it shows the steps of a game as they come, at a pace that can be followed.
// @ts-nocheck

import { html, page } from "../../shared/base.js";
import { boardTable } from "../../table/board-table.js";
import { cardTable } from "../../table/card-table.js";
import { hasBoard } from "../../table/table.js";
import { endingPanel } from "../../viewer/panels.js";
import { frameAt } from "../../viewer/viewer.js";
import { followSeat } from "../connection.js";
import { inviteButton, seatAddress } from "../invitations.js";
import { showRules } from "../rules.js";
import { lobbyKey, secret } from "../server.js";
import { actionButton } from "../widgets.js";
import { closingFrame, offerEnding } from "./game-over.js";
import { tableNotice } from "./notices.js";
import { realSeat } from "./own-review.js";
import { withHindsight } from "./pick-squares.js";
import { confetti, resultOf, runningScore } from "./result.js";
import { controlTray, historyPanel, stepSentences } from "./tray.js";
import { offerTurn } from "./turn.js";

/** A finished trick, a bomb or a move on a board takes longer to take in. */
const LONGER_PAUSE = 1.6;

function howToPlay(scene) {
  const keys = "With the keyboard, the arrow keys move about the table, Enter presses, and Tab goes to the buttons.";
  if (hasBoard(scene)) return ["Press a face-down piece to flip it. Press one of yours, and then where it should go.", keys];
  if (scene.movesNameRanks) return ["Pick cards, or drag across them, and then press Play. The bright cards fit with those that you picked.", keys];
  return ["Press a bright card to play it. Every other move has a button under the table.", keys];
}

/** Once the game is over, its details have the seed. */
function tableSubtitle(state) {
  const { word } = state.story.seats.find(({ name }) => name === state.seat);
  const details = state.practice ? [] : state.story.details;
  return [runningScore(state).line ?? `You are ${word}`, ...details].join(" \u00b7 ");
}

function wayOut({ practice }) {
  if (practice && realSeat.read()) return html("a", { class: "button", href: seatAddress(realSeat.read()) }, "My table");
  return lobbyKey.read() && html("a", { class: "button", href: `/#${lobbyKey.read()}` }, "Lobby");
}

function tableHeader(game, state, subtitle, historyToggle) {
  const [{ scene }] = state.story.steps;
  return html("header", {},
    html("div", { class: "table-titles" }, html("h2", {}, game.title), subtitle),
    inviteButton(secret),
    historyToggle,
    actionButton("Rules", () => showRules(game, howToPlay(scene)), { class: "to-rules" }),
    wayOut(state),
    tableNotice(state, scene));
}

/** Whose move it is, for someone who is waiting. */
function awaitedWords({ story, seat }, { toAct, chooser, places }) {
  const wordOf = (wanted) => story.seats.find(({ name }) => name === wanted).word;
  if (!toAct) return "";
  if (toAct === seat && chooser !== seat) return `Your partner, ${wordOf(chooser)}, plays your cards.`;
  const isDummy = places[story.seats.findIndex(({ name }) => name === seat)].role === "dummy";
  return `${isDummy ? "You are dummy, so your partner plays your cards. " : ""}${wordOf(chooser)} is to move\u2026`;
}

/** Draws one game, from the step `start` on. `update` takes each later state of it, and `close` ends it. */
function liveGame(game, firstState, start) {
  const { seats, steps: [{ scene: firstScene }] } = firstState.story;
  const table = hasBoard(firstScene) ? boardTable(seats, firstScene) : cardTable(seats, firstScene);
  const tray = controlTray();
  const past = historyPanel(seats);
  const subtitle = html("p", {}, tableSubtitle(firstState));
  const reminder = html("p", { class: "reminder" }, game.reminder);
  let state = firstState;
  let at = start;
  let drawnAt = 0;
  let timer = null;
  let endTurn = null;
  let ending = null;

  function drawTable(frame) {
    table.draw(frame);
    seats.forEach(({ name }, index) => {
      const node = table.node.querySelector(`.seat[data-seat="${name}"]`);
      node.classList.toggle("own", name === state.seat);
      node.dataset.role = frame.scene.places[index].role;
    });
    if (game.reminder) table.node.append(reminder);
  }

  /** Draws the last position again with what the next one reveals, so that a piece can be seen to turn over. */
  function prepareFlip(frame) {
    const scene = withHindsight(state.story.steps[at - 1].scene, frame.scene, frame.move);
    table.draw({ ...frame, scene, move: null, animated: false });
    // Measuring makes the browser take this as the start of the movement.
    table.node.getBoundingClientRect();
  }

  function drawStep(isOneStepOn) {
    const { story, seat } = state;
    const frame = { ...frameAt(story, at, seat, isOneStepOn), scores: null };
    if (frame.animated && hasBoard(frame.scene)) prepareFlip(frame);
    drawTable(frame);
    past.draw(story.steps.slice(0, at + 1), frame);
    if (isOneStepOn && frameAt(story, at - 1, seat, false).bidding && !frame.bidding) tray.giveBackRoom();
    tray.tell(stepSentences(story.steps[at]));
    tray.say("waiting", awaitedWords(state, frame.scene));
    drawnAt = performance.now();
  }

  function showEnding() {
    const frame = closingFrame(state);
    drawTable(frame);
    subtitle.textContent = tableSubtitle(state);
    past.showScores(endingPanel(state.story), runningScore(state).sheet);
    table.node.dataset.result = resultOf(state).tone;
    if (table.node.dataset.result === "won" && at > start) table.node.append(confetti());
    past.draw(state.story.steps, frame);
    ending = offerEnding(game, state, tray);
  }

  /** How much longer the step on show must stay. A move that the person has just made waits for nothing. */
  function pauseLeft() {
    if (endTurn) return 0;
    const { scene } = state.story.steps[at];
    const hasTrick = scene.trickIsOver && scene.places.some((place) => place.played.length > 0);
    const pause = past.pauseMs() * (hasTrick || hasBoard(scene) || scene.sensation ? LONGER_PAUSE : 1);
    return drawnAt + pause - performance.now();
  }

  function finishTurn() {
    endTurn?.();
    endTurn = null;
  }

  /** Catches up with `state`, and then hands over to the person. */
  function advance() {
    clearTimeout(timer);
    const isBehind = () => at < state.story.steps.length - 1;
    while (isBehind() || (state.over && !ending)) {
      const pause = pauseLeft();
      if (pause > 0) {
        timer = setTimeout(advance, pause);
        return;
      }
      finishTurn();
      if (isBehind()) {
        at += 1;
        drawStep(true);
      } else {
        showEnding();
      }
    }
    ending?.update(state);
    if (state.legal.length > 0) endTurn ??= offerTurn(state, { felt: table.node, tray, pauseMs: past.pauseMs() });
  }

  function update(later) {
    state = later;
    document.title = `${state.legal.length > 0 ? "Your turn \u00b7 " : ""}${state.story.title} \u00b7 Kibitzer`;
    advance();
  }

  function close() {
    clearTimeout(timer);
    removeEventListener("resize", tray.giveBackRoom);
    finishTurn();
    ending?.close();
  }

  page.replaceChildren(html("div", { class: `viewer live ${hasBoard(firstScene) ? "at-board" : "at-cards"}` },
    tableHeader(game, firstState, subtitle, past.toggle),
    html("div", { class: "arena" }, table.node),
    tray.node,
    past.node));
  addEventListener("resize", tray.giveBackRoom);
  past.showScores(runningScore(firstState).sheet);
  drawStep(false);
  return { update, close };
}

/** Follows the seat from game to game. Throws a `Refusal` once the table is gone. */
export async function showTable({ games }) {
  let live = null;
  let gamesPlayed = null;

  /** A game is shown from its deal, unless the person comes back to one that is under way. */
  function firstStepToShow({ story, seat, over, practice }) {
    const comesBack = live === null && (over || story.steps.some((step) => step.seat === seat));
    return comesBack || practice ? story.steps.length - 1 : 0;
  }

  function onState(state) {
    if (state.games_played !== gamesPlayed) {
      live?.close();
      live = liveGame(games.find((game) => game.name === state.game), state, firstStepToShow(state));
      gamesPlayed = state.games_played;
    }
    live.update(state);
  }

  try {
    await followSeat(onState);
  } finally {
    live?.close();
  }
}
