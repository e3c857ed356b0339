// Opening one of a page's games in the viewer, over that page.

import { html, page } from "../shared/base.js";
import { addressFields, keepPlaceInAddress } from "./controls.js";
import { showGame } from "./viewer.js";

/**
 * @typedef {object} ListedGame
 * @property {string} why Its heading.
 * @property {string} place Where it is in the input.
 * @property {?object} story A game without one cannot be opened.
 */

/**
 * Returns a function that closes it. The dialog then hands the focus back.
 * @param {ListedGame} game
 * @param {() => void} leave
 */
function openGame({ why, place, story }, leave) {
  const stage = html("div", { tabindex: -1, autofocus: true });
  const title = html("p", {}, html("b", {}, why), " ", html("span", {}, place));
  const closeButton = html("button", { type: "button", click: leave }, "Close");
  const head = html("div", { class: "dialog-head" }, title, closeButton);
  const dialog = html("dialog", { "aria-label": why }, head, stage);
  page?.append(dialog);
  dialog.showModal();
  const viewer = showGame(stage, story);
  const stopKeepingPlace = keepPlaceInAddress(viewer);
  dialog.addEventListener("close", () => {
    if (dialog.isConnected) leave(); // The browser has closed it, at the Escape key.
  });
  return () => {
    stopKeepingPlace();
    viewer.destroy();
    dialog.close();
    dialog.remove();
  };
}

/**
 * The address decides which game is open, such as `#game=1`, so Back closes one and a reload keeps it.
 * Returns a function that opens a game by its place in `games`, perhaps at a step.
 * @param {ListedGame[]} games
 * @param {string} home The address of their list.
 */
export function gameDialog(games, home) {
  /** @type {?{game: ListedGame, close: () => void}} */
  let opened = null;

  function followAddress() {
    const asked = addressFields().get("game");
    const game = games.find((game, index) => game.story && asked === String(index));
    if (game === opened?.game) return;
    opened?.close();
    opened = game ? { game, close: openGame(game, leave) } : null;
  }

  /** Someone who came by a link to the game has no list to go back to. */
  function leave() {
    opened?.close();
    opened = null;
    if (history.state?.isOverList) history.back();
    else history.replaceState(history.state, "", home);
  }

  /**
   * @param {number} index
   * @param {number} [step]
   */
  function enter(index, step) {
    const place = step === undefined ? "" : `&move=${step}`;
    history.pushState({ ...history.state, isOverList: true }, "", `#game=${index}${place}`);
    followAddress();
  }

  addEventListener("hashchange", followAddress);
  followAddress();
  return enter;
}
