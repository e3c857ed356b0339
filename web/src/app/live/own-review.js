// The review of a finished game, in the place of the table, and the way from a mistake to a game of practice.

import { iconArt } from "../../shared/art.js";
import { html, page } from "../../shared/base.js";
import { showGame } from "../../viewer/viewer.js";
import { askUntilAnswered } from "../connection.js";
import { seatAddress } from "../invitations.js";
import { keptValue, secret } from "../server.js";
import { actionButton } from "../widgets.js";

/** The token of the table from which this tab went to practise. */
export const realSeat = keptValue("sessionStorage", "real seat");

/** A review has its own place in the browser's history, so that Back leads to the table. */
export const isReviewInHistory = () => history.state?.isReview === true;

/**
 * @param {number} event
 * @param {boolean} isPractising
 */
async function practise(event, isPractising) {
  const { tokens } = await askUntilAnswered("/api/seat/practice", { body: { event } });
  const address = seatAddress(Object.values(tokens)[0]);
  // The new practice table has taken the place of this one.
  if (isPractising) return location.replace(address);
  realSeat.write(secret);
  location.assign(address);
}

/**
 * Opens the viewer at the decision that mattered most. Returns a function that closes it.
 * @param {object} story
 * @param {{isPractising: boolean, onClose: () => void}} options
 */
export function openReview(story, { isPractising, onClose }) {
  const table = [...(page?.children ?? [])];
  const tryAgain = (/** @type {number} */ event) => practise(event, isPractising);
  // The details are above the table already, and the way back needs their room.
  const viewer = showGame(page, { ...story, details: [] }, tryAgain);
  const face = [iconArt("back"), html("span", {}, "Table")];
  const back = actionButton(face, () => history.back(), {
    class: "to-table",
    "aria-label": "Back to the table",
  });

  function close() {
    if (!back.isConnected) return;
    removeEventListener("popstate", close);
    viewer.destroy();
    page?.replaceChildren(...table);
    onClose();
  }

  if (!isReviewInHistory()) history.pushState({ isReview: true }, "");
  addEventListener("popstate", close);
  page?.querySelector(".viewer header")?.prepend(back);
  page?.querySelector(".review-summary button")?.dispatchEvent(new Event("click"));
  back.focus();
  return () => {
    if (back.isConnected) history.replaceState(null, "");
    close();
  };
}
