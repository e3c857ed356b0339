// The end of a game: the score, the review, the record and another deal.
// @ts-nocheck

import { reviewSummary } from "../../review/review.js";
import { iconArt, withPips } from "../../shared/art.js";
import { html, page, withTrueMinus } from "../../shared/base.js";
import { hasBoard } from "../../table/table.js";
import { frameAt, showGame } from "../../viewer/viewer.js";
import { ask, askForText, asSentence } from "../server.js";
import { actionButton } from "../widgets.js";
import { isFocusFree } from "./turn.js";
/** @import { Frame } from "../../table/table.js" */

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

/** Puts the viewer in the place of the table, at the decision that mattered most. Returns a function that closes it. */
function openReview(story, onClose) {
  const table = [...page.children];
  // The details are above the table already, and the way back needs their room.
  const viewer = showGame(page, { ...story, details: [] });
  const back = actionButton([iconArt("back"), html("span", {}, "Table")], close, { class: "to-table", "aria-label": "Back to the table" });

  function close() {
    if (!back.isConnected) return;
    viewer.destroy();
    page.replaceChildren(...table);
    onClose();
  }

  page.querySelector(".viewer header").prepend(back);
  page.querySelector(".review-summary button")?.click();
  back.focus();
  return close;
}

function reviewInBrief(story) {
  const summary = reviewSummary(story, () => {});
  summary.draw(0, null);
  return summary.node.querySelector("p").textContent;
}

function resultWords({ story, scores, seat }) {
  const result = asSentence(story.ending.text);
  return withPips(scores ? `${result} You score ${withTrueMinus(scores[seat])}.` : result);
}

/** Fills the tray for a game that is over. `update` takes later states of the same game, and `close` ends it all. */
export function offerEnding(game, state, tray) {
  const hasJudge = game.judges.length > 0;
  const complain = (refusal) => tray.say("problem", asSentence(refusal.message));
  const again = actionButton("Another deal", () => ask("/api/seat/next", {}).catch(complain), { class: "primary again" });
  const review = actionButton("Review", showReview, { class: "to-review" });
  const record = actionButton("Save record", () => downloadRecord(state).catch(complain), { class: "save-record" });
  let reviewed = hasJudge && fetchReview();
  let closeReview = null;

  /** Gives the story with its review, or null. */
  async function fetchReview() {
    tray.tell("Reviewing your moves\u2026");
    try {
      const story = await ask("/api/seat/review");
      tray.tell("Review: ", reviewInBrief(story));
      return story;
    } catch (refusal) {
      tray.tell(`No review: ${refusal.message}.`);
      return null;
    }
  }

  async function showReview() {
    review.setAttribute("aria-busy", true);
    if (!(await reviewed)) reviewed = fetchReview();
    const story = await reviewed;
    review.removeAttribute("aria-busy");
    if (story && review.isConnected) closeReview = openReview(story, () => review.focus());
  }

  function update({ people, ready, seat, story }) {
    const awaited = story.seats.filter(({ name }) => people.includes(name) && !ready.includes(name));
    const isReady = ready.includes(seat);
    again.setAttribute("aria-disabled", isReady);
    if (!isReady) again.textContent = ready.length > 0 ? "Join the next deal" : "Another deal";
    else again.textContent = awaited.length > 0 ? `Waiting for ${awaited.map(({ word }) => word).join(", ")}` : "Dealing\u2026";
  }

  tray.giveBackRoom();
  tray.say("over", resultWords(state));
  tray.setControls(hasJudge ? [review, record, again] : [record, again]);
  if (isFocusFree()) (hasJudge ? review : again).focus();
  return { update, close: () => closeReview?.() };
}
