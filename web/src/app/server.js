// Asking the server, and the little that the browser remembers.
// @ts-nocheck

import { capitalised } from "../shared/base.js";

/** The lobby's key or a seat's token. A fragment is sent with no request, so it stays out of logs. */
export const secret = location.hash.slice(1);
const RETRY_MS = 1500;
export const UNAUTHORISED = 401;
export const ILLEGAL_MOVE = 422;

export const delay = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Why a request came to nothing. Its `status` is null if the server was not reached. */
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** The text of the answer to a GET, or to a POST if there is a `body`. Throws a `Refusal`. */
export async function askForText(path, body) {
  // Chromium's cache makes a request wait for another tab's to the same address, though that is for another table.
  const request = { cache: "no-store", headers: { Authorization: `Bearer ${encodeURIComponent(secret)}` } };
  if (body) Object.assign(request, { method: "POST", body: JSON.stringify(body) });
  let response, text;
  try {
    response = await fetch(path, request);
    text = await response.text();
  } catch {
    throw new Refusal(null, "the server cannot be reached");
  }
  if (response.ok) return text;
  const isOwnAnswer = response.headers.get("Content-Type") === "application/json";
  throw new Refusal(response.status, isOwnAnswer ? JSON.parse(text).message : `the server answered ${response.status}`);
}

export const ask = async (path, body) => JSON.parse(await askForText(path, body));
export const asSentence = (message) => `${capitalised(message)}.`;

/** A value kept under `name` in "localStorage" or "sessionStorage". A browser may forbid both, and then forgets. */
export const keptValue = (storage, name) => ({
  read() {
    try {
      return JSON.parse(window[storage].getItem(name));
    } catch {
      return null;
    }
  },
  write(value) {
    try {
      window[storage].setItem(name, JSON.stringify(value));
    } catch {
      // The page works without it.
    }
  },
});

/** Only a tab that came through the lobby knows the way back. */
export const lobbyKey = keptValue("sessionStorage", "key");

/**
 * Hands every new state of the seat to `onState`, with all the steps of its story, for as long as the table exists.
 * `onTrouble` is given a `Refusal` when the connection is lost, and null when it is back.
 */
export async function followSeat(onState, onTrouble) {
  let known = null;
  let isInTrouble = false;
  for (;;) {
    const steps = known?.story.steps ?? [];
    // After trouble, the answer must come at once, to show that the connection is back.
    const waiting = known && !isInTrouble ? `&after=${known.version}` : "";
    let state;
    try {
      state = await ask(`/api/seat?story=${steps.length}${waiting}`);
    } catch (refusal) {
      if (refusal.status === UNAUTHORISED) throw refusal;
      isInTrouble = true;
      onTrouble(refusal);
      await delay(RETRY_MS);
      continue;
    }
    if (isInTrouble) onTrouble(null);
    isInTrouble = false;
    if (state.version === known?.version) continue;
    const lacksItsStart = state.story.firstStep > 0 && state.games_played !== known.games_played;
    if (lacksItsStart) {
      known = null;
      continue;
    }
    state.story.steps = [...steps.slice(0, state.story.firstStep), ...state.story.steps];
    known = state;
    onState(state);
  }
}
