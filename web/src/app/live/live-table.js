// The table at which a person plays: it shows the steps of a game as they come, at a pace that can be followed.
// @ts-nocheck

import { html, page } from "../../shared/base.js";
import { boardTable } from "../../table/board-table.js";
import { cardTable } from "../../table/card-table.js";
import { hasBoard } from "../../table/table.js";
import { endingPanel } from "../../viewer/panels.js";
import { frameAt } from "../../viewer/viewer.js";
import { showRules } from "../rules.js";
import { asSentence, followSeat, lobbyKey } from "../server.js";
import { actionButton } from "../widgets.js";
import { closingFrame, offerEnding } from "./game-over.js";
import { withHindsight } from "./pick-squares.js";
import { seedNotice } from "./seed-notice.js";
import { controlTray, historyPanel, stepSentences } from "./tray.js";
import { offerTurn } from "./turn.js";

/** A finished trick, or a move on a board, takes longer to take in. */
const LONGER_PAUSE = 1.6;

function howToPlay(scene) {
  const keys = "With the keyboard, the arrow keys move about the table, Enter presses, and Tab goes to the buttons.";
  if (hasBoard(scene)) return ["Press a face-down piece to flip it. Press one of yours, and then where it should go.", keys];
  if (scene.movesNameRanks) return ["Pick cards, and then press Play. The bright cards fit with those that you picked.", keys];
  return ["Press a bright card to play it. Every other move has a button under the table.", keys];
}

/** Once the game is over, its details have the seed. */
function tableSubtitle({ story, seat }) {
  const { word } = story.seats.find(({ name }) => name === seat);
  return [`You are ${word}`, ...story.details].join(" \u00b7 ");
}

function tableHeader(game, firstScene, subtitle, historyToggle, isSeeded) {
  const key = lobbyKey.read();
  return html("header", {},
    html("div", { class: "table-titles" }, html("h2", {}, game.title), subtitle),
    historyToggle,
    actionButton("Rules", () => showRules(game, howToPlay(firstScene)), { class: "to-rules" }),
    key && html("a", { class: "button", href: `/#${key}` }, "Lobby"),
    isSeeded && seedNotice(firstScene));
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
    const { toAct } = frame.scene;
    if (frame.animated && hasBoard(frame.scene)) prepareFlip(frame);
    drawTable(frame);
    past.draw(story.steps.slice(0, at + 1), frame);
    if (isOneStepOn && frameAt(story, at - 1, seat, false).bidding && !frame.bidding) tray.giveBackRoom();
    tray.tell(stepSentences(story.steps[at]));
    tray.say("waiting", toAct ? `${seats.find(({ name }) => name === toAct).word} is to move\u2026` : "");
    drawnAt = performance.now();
  }

  function showEnding() {
    const frame = closingFrame(state);
    drawTable(frame);
    subtitle.textContent = tableSubtitle(state);
    past.node.prepend(endingPanel(state.story));
    past.draw(state.story.steps, frame);
    ending = offerEnding(game, state, tray);
  }

  /** How much longer the step on show must stay. A move that the person has just made waits for nothing. */
  function pauseLeft() {
    if (endTurn) return 0;
    const { scene } = state.story.steps[at];
    const hasTrick = scene.trickIsOver && scene.places.some((place) => place.played.length > 0);
    const pause = past.pauseMs() * (hasTrick || hasBoard(scene) ? LONGER_PAUSE : 1);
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

  page.replaceChildren(html("div", { class: "viewer live" },
    tableHeader(game, firstScene, subtitle, past.toggle, firstState.seeded),
    html("div", { class: "arena" }, table.node),
    tray.node,
    past.node));
  addEventListener("resize", tray.giveBackRoom);
  drawStep(false);
  return { update, close };
}

/** Follows the seat from game to game. Throws a `Refusal` once the table is gone. */
export async function showTable({ games }) {
  const banner = html("p", { class: "connection", role: "alert" });
  let live = null;
  let gamesPlayed = null;

  /** A game is shown from its deal, unless the person comes back to one that is under way. */
  function firstStepToShow({ story, seat, over }) {
    const comesBack = live === null && (over || story.steps.some((step) => step.seat === seat));
    return comesBack ? story.steps.length - 1 : 0;
  }

  function onState(state) {
    if (state.games_played !== gamesPlayed) {
      live?.close();
      live = liveGame(games.find((game) => game.name === state.game), state, firstStepToShow(state));
      gamesPlayed = state.games_played;
    }
    live.update(state);
  }

  document.body.append(banner);
  try {
    await followSeat(onState, (refusal) => (banner.textContent = refusal ? `${asSentence(refusal.message)} Trying again\u2026` : ""));
  } finally {
    banner.remove();
    live?.close();
  }
}
