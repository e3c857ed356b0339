// A person's turn: offering the legal moves, sending one, and the hint.
// @ts-nocheck

import { moveLabel, withPips } from "../../shared/art.js";
import { withTrueMinus } from "../../shared/base.js";
import { ask, asSentence, delay, ILLEGAL_MOVE } from "../server.js";
import { actionButton } from "../widgets.js";
import { pickersFor } from "./pick-buttons.js";

/** A pass or a last card that leaves nothing to choose. */
const isForced = (legal, hand) => legal.length === 1 && (legal[0] === "pass" || hand.length === 1);

/** The best moves, each with its value if it has one: "33 (+0.42 points), pass (+0.10)". */
function hintWords(advised, unit) {
  const format = { minimumFractionDigits: 2, maximumFractionDigits: 2, signDisplay: "exceptZero" };
  return advised.flatMap(({ move, value }, place) => {
    if (value === null) return [moveLabel(move)];
    const number = withTrueMinus(value.toLocaleString("en", format));
    return place === 0 ? [moveLabel(move), ` (${number} ${unit})`] : [", ", moveLabel(move), ` (${number})`];
  });
}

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

  function object(message) {
    if (!isOver) tray.say("problem", withPips(asSentence(message)));
  }

  /** Says whether the move was made. */
  async function send(move) {
    if (isSending || isOver) return false;
    isSending = true;
    try {
      await ask("/api/seat/move", { move, version });
      return true;
    } catch (refusal) {
      isSending = false;
      object(`${refusal.status === ILLEGAL_MOVE ? "not allowed" : "not played"}: ${refusal.message}`);
      return false;
    }
  }

  async function showHint(pickers) {
    tray.say("due", "Thinking\u2026");
    try {
      const { move, moves: advised, unit } = await ask("/api/seat/hint");
      if (isOver || isSending) return;
      const picker = pickers.find(({ moves }) => moves.includes(move));
      if (!picker) return object("there is no hint for this move");
      tray.say("due", "Hint: ", ...hintWords(advised, unit));
      picker.suggest(move);
    } catch (refusal) {
      object(refusal.message);
    }
  }

  function showPickers() {
    const pickers = pickersFor(legal, { felt, scene, hand, send, object });
    const hint = actionButton("Hint", () => showHint(pickers), { class: "ask-hint" });
    tray.setControls([...pickers.flatMap((picker) => picker.controls), hint]);
    if (isFocusFree()) pickers[0].focus();
    return pickers[0].prompt;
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
    const prompt = showPickers();
    const whose = scene.toAct === state.seat ? "Your turn" : `Your turn, for ${story.seats[actor].word}`;
    tray.say("due", prompt ? `${whose}: ${prompt}.` : `${whose}.`);
  }

  return () => {
    isOver = true;
    tray.clearControls();
  };
}
