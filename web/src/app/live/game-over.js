// The end of a game: the score, the review, the record and another deal.
// @ts-nocheck

import { reviewSummary } from "../../review/review.js";
import { html } from "../../shared/base.js";
import { hasBoard } from "../../table/table.js";
import { frameAt } from "../../viewer/viewer.js";
import { askUntilAnswered } from "../connection.js";
import { withNames } from "../names.js";
import { askForText, asSentence, CONFLICT } from "../server.js";
import { actionButton } from "../widgets.js";
import { isReviewInHistory, openReview } from "./own-review.js";
import { resultOf } from "./result.js";
import { isFocusFree } from "./turn.js";
/** @import { Frame } from "../../table/table.js" */

const REVIEW_PATIENCE_MS = 15_000;

/**
 * The last position with nothing hidden. If no card is left to show, it has the hands as they were dealt.
 * @returns {Frame}
 */
export function closingFrame({ story, seat }) {
  const frame = frameAt(story, story.steps.length - 1, seat, false);
  const { scene } = frame;
  if (hasBoard(scene)) return { ...frame, view: null };
  // Each hand is opened where it lies, since the view of everything would seat the players anew.
  const isPlayedOut = scene.places.every((place) => place.hand.length === 0);
  const asDealt = (index) => (isPlayedOut ? { hand: story.steps[0].scene.places[index].hand, played: [] } : {});
  const places = scene.places.map((place, index) => ({ ...place, ...asDealt(index), open: true }));
  const piles = scene.piles.map((pile) => ({ ...pile, open: true }));
  const bidding = frame.bidding || (isPlayedOut && scene.calls.length > 0);
  return { ...frame, bidding, scene: { ...scene, places, piles } };
}

async function downloadRecord({ game, games_played }) {
  const record = new Blob([await askForText("/api/seat/record")], { type: "application/json" });
  const href = URL.createObjectURL(record);
  html("a", { href, download: `${game}-${games_played + 1}.jsonl` }).click();
  URL.revokeObjectURL(href);
}

function reviewInBrief(story) {
  const summary = reviewSummary(story, () => {});
  summary.draw(0, null);
  return summary.node.querySelector("p").textContent;
}

/** Fills the tray for a game that is over. `update` takes later states of the same game, and `close` ends it all. */
export function offerEnding(game, state, tray) {
  const hasJudge = game.judges.length > 0;
  const againWords = state.practice ? "Once more" : "Another deal";
  const again = actionButton(againWords, () => attempt(askUntilAnswered("/api/seat/next", { body: {} })), { class: "primary again" });
  const review = actionButton("Review", showReview, { class: "to-review" });
  const record = actionButton("Save record", () => attempt(downloadRecord(state)), { class: "save-record" });
  let isClosed = false;
  let reviewed = hasJudge && fetchReview();
  let closeReview = null;

  function showResult() {
    const { tone, words } = resultOf(state);
    tray.say(tone, words);
  }

  /** A conflict says that the next game has begun, by an earlier copy of the same request. */
  function attempt(request) {
    showResult();
    request.catch((refusal) => refusal.status !== CONFLICT && again.isConnected && tray.say("problem", asSentence(refusal.message)));
  }

  /** Gives the story with its review, or null. */
  async function fetchReview() {
    tray.tell("Reviewing your moves\u2026");
    try {
      const story = withNames(await askUntilAnswered("/api/seat/review", { patienceMs: REVIEW_PATIENCE_MS }));
      if (!isClosed) tray.tell("Review: ", reviewInBrief(story));
      return story;
    } catch (refusal) {
      if (!isClosed) tray.tell(`No review: ${refusal.message}.`);
      return null;
    }
  }

  async function showReview() {
    review.setAttribute("aria-busy", true);
    if (!(await reviewed)) reviewed = fetchReview();
    const story = await reviewed;
    review.removeAttribute("aria-busy");
    if (story && review.isConnected) closeReview = openReview(story, { isPractising: state.practice, onClose: () => review.focus() });
  }

  function update({ people, ready, seat, story }) {
    const awaited = story.seats.filter(({ name }) => people.includes(name) && !ready.includes(name));
    const isReady = ready.includes(seat);
    again.setAttribute("aria-disabled", isReady);
    if (!isReady) again.textContent = ready.length > 0 ? "Join the next deal" : againWords;
    else again.textContent = awaited.length > 0 ? `Waiting for ${awaited.map(({ word }) => word).join(", ")}` : "Dealing\u2026";
  }

  function followHistory() {
    if (hasJudge && isReviewInHistory()) showReview();
  }

  function close() {
    isClosed = true;
    removeEventListener("popstate", followHistory);
    closeReview?.();
  }

  tray.giveBackRoom();
  showResult();
  tray.setControls(hasJudge ? [review, record, again] : [record, again]);
  if (isFocusFree()) (hasJudge ? review : again).focus();
  addEventListener("popstate", followHistory);
  followHistory();
  return { update, close };
}
