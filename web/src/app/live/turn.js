// A person's turn: offering the legal moves, sending one, and the hint.
// @ts-nocheck

import { withPips } from "../../shared/art.js";
import { askUntilAnswered } from "../connection.js";
import { textWithNames } from "../names.js";
import { asSentence, CONFLICT, delay, ILLEGAL_MOVE } from "../server.js";
import { actionButton } from "../widgets.js";
import { hintList } from "./hint.js";
import { pickersFor } from "./pick-buttons.js";

const HINT_PATIENCE_MS = 8000;

/** A pass or a last card that leaves nothing to choose. */
const isForced = (legal, hand) => legal.length === 1 && (legal[0] === "pass" || hand.length === 1);

/** Someone who is reading the rules or the list of moves keeps their place. */
export const isFocusFree = () => !document.activeElement?.closest("dialog, .history");

/**
 * Lets the person move in `state`, whose last scene is on the `felt`. A forced move makes itself after `pauseMs`.
 * Returns a function that ends the turn.
 */
export function offerTurn(state, { felt, tray, pauseMs }) {
  const { legal, version, story } = state;
  const { scene } = story.steps.at(-1);
  const actor = story.seats.findIndex((seat) => seat.name === scene.toAct);
  const { hand } = scene.places[actor];
  let isOver = false;
  let isSending = false;
  let prompt = null;

  function object(message) {
    if (!isOver) tray.say("problem", withPips(asSentence(textWithNames(message, story.seats))));
  }

  function showPrompt() {
    const whose = scene.toAct === state.seat ? "Your turn" : `Your turn, for ${story.seats[actor].word}`;
    tray.say("due", prompt ? `${whose}: ${prompt}.` : `${whose}.`);
  }

  /** An objection is over once the person tries something else. */
  function withdrawObjection() {
    if (tray.node.dataset.tone === "problem") showPrompt();
  }

  /** Says whether the move was made. It names its version, so it is made only once, however often it is sent. */
  async function send(move) {
    if (isSending || isOver) return false;
    isSending = true;
    withdrawObjection();
    try {
      await askUntilAnswered("/api/seat/move", { body: { move, version } });
    } catch (refusal) {
      // The table has gone on, most likely by an earlier copy of this very move.
      if (refusal.status === CONFLICT) return true;
      isSending = false;
      object(`${refusal.status === ILLEGAL_MOVE ? "not allowed" : "not played"}: ${refusal.message}`);
    }
    return isSending;
  }

  function pointOut(pickers, move) {
    for (const node of document.querySelectorAll(".suggested")) node.classList.remove("suggested");
    pickers.find(({ moves }) => moves.includes(move))?.suggest(move);
  }

  async function showHint(pickers) {
    tray.say("due", "Thinking\u2026");
    try {
      const hint = await askUntilAnswered("/api/seat/hint", { patienceMs: HINT_PATIENCE_MS });
      if (isOver || isSending) return;
      if (!hint.move) return object("there is no hint for this move");
      tray.say("hint", hintList(hint, scene, (move) => pointOut(pickers, move)));
      pointOut(pickers, hint.move);
    } catch (refusal) {
      object(refusal.message);
    }
  }

  function showPickers() {
    const pickers = pickersFor(legal, { felt, scene, hand, send, object, withdrawObjection });
    const hint = state.hints ? [actionButton("Hint", () => showHint(pickers), { class: "ask-hint" })] : [];
    tray.setControls([...pickers.flatMap((picker) => picker.controls), ...hint]);
    tray.node.classList.add("in-turn");
    if (isFocusFree()) pickers[0].focus();
    prompt = pickers[0].prompt;
  }

  async function makeForcedMove() {
    tray.say("waiting", legal[0] === "pass" ? "You can only pass." : "The last card plays itself.");
    await delay(pauseMs);
    const isMade = await send(legal[0]);
    if (!isMade && !isOver) showPickers();
  }

  if (isForced(legal, hand)) {
    makeForcedMove();
  } else {
    showPickers();
    showPrompt();
  }

  return () => {
    isOver = true;
    tray.node.classList.remove("in-turn");
    tray.clearControls();
  };
}
