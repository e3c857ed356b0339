// Asking the server, and the little that the browser remembers.
// @ts-nocheck

import { capitalised } from "../shared/base.js";

/** The lobby's key or a seat's token. A fragment is sent with no request, so it stays out of logs. */
export const secret = location.hash.slice(1);
const USUAL_TIMEOUT_MS = 15_000;
export const UNAUTHORISED = 401;
export const CONFLICT = 409;
export const ILLEGAL_MOVE = 422;

export const delay = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Why a request came to nothing. Its `status` is null if the server was not reached. */
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** The text of the answer to a GET, or to a POST if there is a `body`. Throws a `Refusal`, also once `signal` aborts. */
export async function askForText(path, body, signal = AbortSignal.timeout(USUAL_TIMEOUT_MS)) {
  // Chromium's cache makes a request wait for another tab's to the same address, though that is for another table.
  const request = { cache: "no-store", signal, headers: { Authorization: `Bearer ${encodeURIComponent(secret)}` } };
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
  if (isOwnAnswer) throw new Refusal(response.status, JSON.parse(text).message);
  // A proxy says so when it cannot reach the server.
  throw new Refusal(response.status > 500 ? null : response.status, `the server answered ${response.status}`);
}

export const ask = async (path, body, signal) => JSON.parse(await askForText(path, body, signal));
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
