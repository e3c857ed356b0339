// Asking until there is an answer, and following a seat. A network may go quiet without closing anything.

import { html } from "../shared/base.js";
import { longWait } from "./long-wait.js";
import { withNames } from "./names.js";
import { ask, delay, Refusal } from "./server.js";

/** The time for an answer. It doubles with each try, so that a slow line gets through too. */
const USUAL_PATIENCE_MS = 3000;
const LONGEST_PATIENCE_MS = 120_000;
const RETRY_MS = 1000;
/** How long the server holds a request for news. A lost one is noticed only after this. */
const WAIT_SECONDS = 4;
const POLL_MS = 1000;

const banner = html("p", { class: "connection", role: "alert" });
document.body.append(banner);

/**
 * Throws a `Refusal` only if the server makes one, or `signal` ends it. It is for requests that are safe to send twice.
 * @param {string | (() => string)} path
 * @param {{body?: object, patienceMs?: number, signal?: AbortSignal}} [options]
 */
export async function askUntilAnswered(path, { body, patienceMs = USUAL_PATIENCE_MS, signal } = {}) {
  for (let patience = patienceMs; ; patience = Math.min(2 * patience, LONGEST_PATIENCE_MS)) {
    const timeout = AbortSignal.timeout(patience);
    try {
      const answer = await ask(
        typeof path === "string" ? path : path(),
        body,
        AbortSignal.any([timeout, signal ?? timeout]),
      );
      banner.textContent = "";
      return answer;
    } catch (refusal) {
      if (signal?.aborted) throw refusal;
      const isLost = refusal instanceof Refusal && refusal.status === null;
      banner.textContent = isLost ? "The server cannot be reached. Trying again\u2026" : "";
      if (!isLost) throw refusal;
      await delay(RETRY_MS);
    }
  }
}

/** @param {number} version */
async function awaitChangeFrom(version) {
  for (;;) {
    const { isAllowed, signal, allowedAgain } = longWait();
    // After trouble the answer must come at once, to show that the connection is back.
    const path = () =>
      `/api/seat?after=${version}&wait=${isAllowed && !banner.textContent ? WAIT_SECONDS : 0}`;
    const patienceMs = USUAL_PATIENCE_MS + (isAllowed ? 1000 * WAIT_SECONDS : 0);
    try {
      if ((await askUntilAnswered(path, { patienceMs, signal })).version !== version) return;
    } catch (refusal) {
      if (!signal.aborted) throw refusal;
    }
    if (!isAllowed) await Promise.race([delay(POLL_MS), allowedAgain]);
  }
}

/**
 * Hands every new state of the seat to `onState`, with all the steps of its story, for as long as the table exists.
 * @param {(state: any) => void} onState
 */
export async function followSeat(onState) {
  /** @type {any} */
  let known = null;
  for (;;) {
    const steps = known?.story.steps ?? [];
    const state = await askUntilAnswered(`/api/seat?story=${steps.length}`);
    const lacksItsStart = state.story.firstStep > 0 && state.games_played !== known.games_played;
    known = lacksItsStart ? null : state;
    if (lacksItsStart) continue;
    state.story = withNames(state.story);
    state.story.steps = [...steps.slice(0, state.story.firstStep), ...state.story.steps];
    onState(state);
    await awaitChangeFrom(state.version);
  }
}
