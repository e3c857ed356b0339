// Choosing a move on a board, and turning up pieces that the page has not seen before.
// @ts-nocheck

import { readPiece } from "../../shared/pieces.js";
import { boardGrid } from "../../table/board-table.js";
import { hasBoard } from "../../table/table.js";
import { makePressable } from "../widgets.js";
/** @import { Picker } from "./pick-cards.js" */

/** Where the keyboard was on the board, so that each turn starts there. */
let lastSquarePressed = 0;

/**
 * A move of one square takes one press. A move of two takes a press on each.
 * @returns {?Picker}
 */
export function squarePicker(legal, { felt, scene, send, object, withdrawObjection }) {
  if (!hasBoard(scene)) return null;
  const grid = boardGrid(scene);
  const moves = legal.filter((move) => grid.squaresOf(move).length > 0);
  const moveOver = (...path) => moves.find((move) => String(grid.squaresOf(move)) === String(path));
  const origins = new Set(moves.map(grid.squaresOf).filter((path) => path.length === 2).map(([from]) => from));
  const squares = [...felt.querySelectorAll(".square")];
  let origin = null;

  function select(square) {
    origin = square;
    squares.forEach((node, at) => {
      const isTarget = Boolean(moveOver(origin, at)) && origin !== null;
      node.classList.remove("suggested");
      node.classList.toggle("movable", origin === null && origins.has(at));
      node.classList.toggle("target", isTarget);
      node.classList.toggle("occupied", scene.board[at] !== null);
      node.setAttribute("aria-description", isTarget ? "can be reached" : "");
      if (origins.has(at)) node.setAttribute("aria-pressed", at === origin);
    });
  }

  function pressFirst(square) {
    if (origins.has(square)) select(square);
    else if (moveOver(square)) send(moveOver(square));
    else if (scene.board[square]) object(`you have no move with the piece on ${grid.names[square]}`);
  }

  function pressSecond(square) {
    const from = origin;
    const move = moveOver(from, square);
    if (!move && origins.has(square)) return select(square === from ? null : square);
    select(null);
    // A move that is not legal is sent too, so that the server says why.
    send(move ?? grid.names[from] + (scene.board[square] ? "x" : "-") + grid.names[square]);
  }

  function press(square) {
    lastSquarePressed = square;
    withdrawObjection();
    if (origin === null) pressFirst(square);
    else pressSecond(square);
  }

  function suggest(move) {
    const path = grid.squaresOf(move);
    select(path.length === 2 ? path[0] : null);
    squares[path.at(-1)].classList.add("suggested");
    squares[path.at(-1)].focus();
  }

  const strides = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: grid.width, ArrowDown: -grid.width };
  makePressable(squares, { first: lastSquarePressed, strides, press });
  squares.forEach((node) => node.addEventListener("keydown", ({ key }) => key === "Escape" && select(null)));
  select(null);
  const ways = [moves.some((move) => grid.squaresOf(move).length === 1) && "flip", origins.size > 0 && "move"];
  const prompt = `${ways.filter(Boolean).join(" or ")} a piece`;
  return { moves, prompt, controls: [], focus: () => squares[lastSquarePressed].focus(), suggest };
}

/** The pieces whose faces a scene shows, on the board or lost. */
function piecesOnShow({ board, places }) {
  const tokens = [...board, ...places.flatMap((place) => place.lost)];
  return tokens.map(readPiece).filter((piece) => piece?.isFaceUp);
}

/**
 * The scene `before` a move, with names on the face-down pieces that the scene `after` it tells.
 * The board turns a piece over only if it has drawn that very piece face down.
 */
export function withHindsight(before, after, move) {
  const seen = piecesOnShow(before);
  const isNew = (piece) => !seen.some(({ colour, name }) => colour === piece.colour && name === piece.name);
  const turnedUp = piecesOnShow(after).find(isNew);
  const target = boardGrid(before).squaresOf(move).at(-1);
  const board = before.board.map((token, square) => {
    if (!token || readPiece(token).isFaceUp) return token;
    if (square === target && turnedUp) return [turnedUp.colour, turnedUp.name, false, turnedUp.isRed];
    return after.board[square];
  });
  return { ...before, board };
}
