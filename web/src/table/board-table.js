// The table of a game with a board, of any size and for any number of seats.
// @ts-nocheck

import { iconArt } from "../shared/art.js";
import { classes, cssVariables, html, svg } from "../shared/base.js";
import { pieceArt, pieceBackArt, readPiece } from "../shared/pieces.js";
import { factChips, MARK_WORDS, markBadge, priceClasses, seatPlate } from "./table.js";
/** @import { Table } from "./table.js" */

const FILE_LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** The names and places of a board's squares, which are numbered rank by rank from a1. */
export function boardGrid({ board, boardWidth: width }) {
  const height = board.length / width;
  const fileOf = (square) => square % width;
  const rankOf = (square) => Math.floor(square / width);
  const names = board.map((_, square) => FILE_LETTERS[fileOf(square)] + (rankOf(square) + 1));
  return {
    width,
    height,
    names,
    /** In squares from the top left. */
    corner: (square) => ({ x: fileOf(square), y: height - 1 - rankOf(square) }),
    isShaded: (square) => (fileOf(square) + rankOf(square)) % 2 === 0,
    /** The squares that a move's notation names: one, or its origin and its target. */
    squaresOf(move) {
      const named = move?.match(/[a-z]\d+/g) ?? [];
      return named.map((name) => names.indexOf(name)).filter((square) => square >= 0);
    },
  };
}

/** An arrow over the board, between the edges of two squares' pieces. */
function boardArrow(grid, squares, kind) {
  const [from, to] = squares.map(grid.corner);
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - 0.32;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg("path", {
    class: kind,
    d: `M.34 -.04H${tip - 0.17}v-.08l.17 .12-.17 .12v-.08H.34z`,
    transform: `translate(${from.x + 0.5} ${from.y + 0.5}) rotate(${degrees})`,
  });
}

function squareWords(piece, view) {
  if (!piece) return ["empty"];
  const name = `${piece.colour} ${piece.name}`;
  if (piece.isFaceUp) return [name];
  return view === null ? [name, "face down"] : ["face down"];
}

/** The squares, and the arrows of the last move or of a fault. */
function squaresAndArrows(grid, { scene, view, move, fault }) {
  const moved = grid.squaresOf(fault ? fault.attempt : move);
  const movedKind = fault ? "attempt" : "moved";
  const legalMoves = (fault?.legal ?? []).map(grid.squaresOf);

  function markOf(square) {
    if (fault && moved.at(-1) === square) return "attempt";
    const isAMove = legalMoves.some((squares) => squares.length === 1 && squares[0] === square);
    return isAMove ? "legal" : null;
  }

  const squares = scene.board.map((token, square) => {
    const mark = markOf(square);
    const words = [...squareWords(readPiece(token), view), MARK_WORDS[mark]].filter(Boolean);
    return html("div", {
      class: classes("square", grid.isShaded(square) && "shaded", moved.includes(square) && movedKind),
      style: cssVariables(grid.corner(square)),
      role: "img",
      "aria-label": `${grid.names[square]}: ${words.join(", ")}`,
    }, markBadge(mark));
  });
  const legalSteps = legalMoves.filter((squares) => squares.length === 2);
  const arrows = legalSteps.map((squares) => boardArrow(grid, squares, "legal"));
  if (moved.length === 2) arrows.push(boardArrow(grid, moved, movedKind));
  return { squares, arrows };
}

/** The value of a move: on its one square, or with a pointer on the edge by which it enters its target. */
function boardPriceTag(grid, price) {
  const corners = grid.squaresOf(price.move).map(grid.corner);
  if (corners.length === 0) return "";
  const [from, to] = [corners[0], corners.at(-1)];
  const [across, down] = [Math.sign(to.x - from.x), Math.sign(to.y - from.y)];
  const style = cssVariables({ x: to.x - across / 2, y: to.y - down / 2, heading: `${Math.atan2(down, across)}rad` });
  return html("span", { class: classes("price-tag", priceClasses(price)), style, "aria-hidden": "true" },
    price.text, corners.length > 1 && iconArt("play"));
}

/** The pieces. Each keeps its element from frame to frame, so that the style sheet can move it. */
function pieceLayer(grid) {
  const node = html("div");
  /** Each has a colour, a name, an element and a square, which is null while it is off the board. */
  const drawn = [];
  const areAlike = (one, other) => one?.colour === other.colour && one.name === other.name;

  function add(piece) {
    const element = html("div", { class: "piece" }, html("div", { class: "sides" }, pieceArt(piece), pieceBackArt(piece)));
    node.append(element);
    drawn.push({ colour: piece.colour, name: piece.name, element, square: null });
    return drawn.at(-1);
  }

  /** Gives each piece of the board an element: the one that it had, or else a spare one like it. */
  function assignSquares(board) {
    for (const piece of drawn) {
      if (!areAlike(board[piece.square], piece)) piece.square = null;
    }
    board.forEach((piece, square) => {
      if (!piece || drawn.some((other) => other.square === square)) return;
      const spare = drawn.find((other) => other.square === null && areAlike(other, piece));
      (spare ?? add(piece)).square = square;
    });
  }

  function draw({ scene, move }) {
    const board = scene.board.map(readPiece);
    const moved = grid.squaresOf(move);
    const mover = drawn.find((piece) => piece.square === moved[0]);
    assignSquares(board);
    for (const piece of drawn) {
      const { element, square } = piece;
      const isGone = square === null;
      // An attacker that falls does so on its target's square.
      const shownAt = isGone && piece === mover ? moved.at(-1) : square;
      if (shownAt !== null) element.style.cssText = cssVariables(grid.corner(shownAt));
      element.classList.toggle("gone", isGone);
      element.classList.toggle("down", !isGone && !board[square].isFaceUp);
      element.classList.toggle("mover", piece === mover);
    }
  }
  return { node, draw };
}

/** A seat's plate, and the pieces that it has lost. */
function boardSeatNode(seat, index, frame) {
  const lost = frame.scene.places[index].lost.map(readPiece);
  const label = `Lost: ${lost.map((piece) => piece.name).join(", ") || "nothing"}`;
  return html("div", { class: "seat", "data-seat": seat.name },
    seatPlate(seat, index, frame),
    html("div", { class: "lost", role: "img", "aria-label": label, title: label }, lost.map(pieceArt)));
}

function boardEdges({ width, height }) {
  const edge = (kind, labels) =>
    html("div", { class: kind, "aria-hidden": "true" }, labels.map((label) => html("span", {}, label)));
  const ranks = Array.from({ length: height }, (_, fromTop) => height - fromTop);
  return [edge("ranks", ranks), edge("files", [...FILE_LETTERS.slice(0, width)])];
}

/**
 * The seats sit at two sides of the board in turn.
 * @returns {Table}
 */
export function boardTable(seats, firstScene) {
  const grid = boardGrid(firstScene);
  const sides = ["near", "far"].map((side) => html("div", { class: `side ${side}` }));
  const squareLayer = html("div");
  const pieces = pieceLayer(grid);
  const arrowLayer = svg("svg", { class: "arrows", viewBox: `0 0 ${grid.width} ${grid.height}`, "aria-hidden": "true" });
  const facts = html("div", { class: "facts" });
  const node = html("div", { class: "felt of-board", style: cssVariables({ files: grid.width, ranks: grid.height }) },
    sides,
    html("div", { class: "board", role: "group", "aria-label": "Board" },
      boardEdges(grid),
      html("div", { class: "squares" }, squareLayer, pieces.node, arrowLayer)),
    facts);

  function draw(frame) {
    node.classList.toggle("hinted", frame.view === null);
    node.classList.toggle("animated", frame.animated);
    const { squares, arrows } = squaresAndArrows(grid, frame);
    const priceTags = (frame.prices ?? []).map((price) => boardPriceTag(grid, price));
    squareLayer.replaceChildren(...squares, ...priceTags);
    arrowLayer.replaceChildren(...arrows);
    pieces.draw(frame);
    sides.forEach((side) => side.replaceChildren());
    seats.forEach((seat, index) => sides[index % sides.length].append(boardSeatNode(seat, index, frame)));
    facts.replaceChildren(...factChips(frame.scene));
  }
  return { node, draw };
}
