// The pieces of a board as SVG. A piece whose name has no picture shows its initial.
// @ts-nocheck

import { inked } from "./art.js";
import { classes, svg } from "./base.js";

/** The pictures by name, each in a square of 100 whose middle is at x = 0. */
const PIECE_PICTURES = (() => {
  const DARK = "#2a211c";
  const WHITE = "#fffaf0";
  const PINK = "#f2a3a8";
  const shape = (d, fill) => inked(d, fill, { stroke: DARK, "stroke-width": 1.6, "stroke-linejoin": "round" });
  const line = (d, stroke = DARK) => inked(d, "none", { stroke, "stroke-width": 1.6, "stroke-linecap": "round" });
  const oval = (x, y, rx, ry = rx) => `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;
  const both = (...nodes) => [nodes, svg("g", { transform: "scale(-1 1)" }, nodes.map((node) => node.cloneNode(true)))];
  const eyes = (x, y) => both(inked(oval(x, y, 3.2, 3.6), DARK), inked(oval(x + 0.8, y - 1.2, 1.1), WHITE));
  const muzzle = (y, nose) => [both(shape(oval(6.5, y + 7, 7.5, 6.5), WHITE)), shape(`M-6 ${y - 2}h12l-6 7z`, nose)];
  const mane = Array.from({ length: 15 }, (_, at) => {
    const angle = (at / 7) * Math.PI;
    return `${at ? "A10 10 0 0 1" : "M"}${38 * Math.sin(angle)} ${50 - 38 * Math.cos(angle)}`;
  }).join("");
  const spots = [[0, 26], [9, 29], [18, 32], [4, 36], [24, 42], [26, 52], [19, 56], [22, 64]];
  return {
    elephant: () => [
      both(shape("M14 26C34 6 52 24 46 48 42 70 26 72 16 56z", "#a9b4c2"), inked("M22 32C34 20 44 30 40 46 37 60 29 61 22 52z", "#e3bcc4")),
      both(shape("M10 58Q10 76 24 80 17 70 18 56z", WHITE)),
      shape("M0 16C26 16 28 52 9 63L8 78q0 6 7 6v8C0 95-7 88-8 78l-1-15C-28 52-26 16 0 16z", "#bcc6d2"),
      line("M-5 58q5 2 10 0M-4 66q4 2 8 0M-4 74q4 2 8 0"), eyes(11, 41),
    ],
    lion: () => [
      shape(`${mane}z`, "#a85a1c"), both(shape(oval(19, 28, 7), "#f3c063")),
      shape("M0 24C32 24 29 62 12 74Q0 82-12 74C-29 62-32 24 0 24z", "#f3c063"), eyes(10, 45), muzzle(56, DARK),
    ],
    tiger: () => [
      both(shape(oval(25, 23, 10), "#f58d22"), inked(oval(26, 22, 5), WHITE)),
      shape("M0 18Q32 18 35 48l5 10-6 2 2 7Q20 84 0 84T-36 67l2-7-6-2 5-10Q-32 18 0 18z", "#f58d22"),
      both(inked("M0 60Q20 54 33 67 19 82 0 82z", WHITE),
        inked("M0 22l14 3-14 3zM0 31l11 2.5L0 36zM33 38l-13 4 15 2zM36 50l-16 3 16 4z", DARK)),
      eyes(13, 46), muzzle(60, PINK),
    ],
    leopard: () => [
      both(shape(oval(23, 24, 9), "#f5d35c"), inked(oval(24, 23, 4.5), DARK)),
      shape("M0 20C40 20 38 62 15 77Q0 86-15 77C-38 62-40 20 0 20z", "#f5d35c"),
      both(...spots.map(([x, y]) => inked(oval(x, y, 2.6, 2.2), "#5d3713"))), eyes(12, 46), muzzle(61, DARK),
    ],
    wolf: () => [
      shape("M0 26l11 1L29 6l3 32 9 19-8 1 3 8-22 11L0 90l-14-13-22-11 3-8-8-1 9-19 3-32 18 21z", "#8996a6"),
      both(inked("M18 28l8-11 2 17z", DARK), inked("M0 50l7 7 23-3 2 10-20 11L0 87z", WHITE),
        shape("M7 49l15-8-4 9z", "#ffd23e"), inked(oval(15, 47, 1.9), DARK)),
      inked("M-6 44H6l2 26H-8z", "#8996a6"), shape("M-7 70H7Q6 78 0 79-6 78-7 70z", DARK),
    ],
    dog: () => [
      shape("M0 18C30 18 28 50 24 62 20 82-20 82-24 62-28 50-30 18 0 18z", "#dba56b"),
      inked("M-3 19h6l3 30C26 60 18 77 0 76-18 77-26 60-6 49z", WHITE),
      both(shape("M16 20C38 16 48 50 38 64 26 70 24 40 16 20z", "#8d5527")),
      shape("M-6 68v9a6 6 0 0 0 12 0v-9L0 65z", "#f07f8a"), line("M-13 65Q-6 73 0 64 6 73 13 65M0 58v6"),
      inked(oval(0, 56, 7, 5), DARK), eyes(12, 42),
    ],
    cat: () => [
      shape("M0 28l10 1L30 11l2 34C42 90-42 90-32 45l2-34 20 18z", "#f7f1e6"),
      both(inked("M16 31l11-11 1 19z", PINK), shape(oval(14, 50, 6, 5.5), "#8fd16a"), inked(oval(14, 50, 1.8, 5), DARK),
        line("M14 62l29-4M14 66l28 5", "#9c948b"), line("M0 64q3 7 9 3")),
      shape("M-4 59h8l-4 5z", PINK),
    ],
    rat: () => [
      both(shape(oval(25, 28, 17), "#b3a79e"), inked(oval(26, 28, 11), PINK)),
      shape("M-4 76v12h8V76zM0 78v10", WHITE),
      shape("M0 28C36 28 24 58 6 77H-6C-24 58-36 28 0 28z", "#b3a79e"),
      both(line("M9 69l25-5M9 73l24 5", "#e8e0d6")), shape(oval(0, 75, 5.5, 4.5), PINK), eyes(9, 52),
    ],
  };
})();

export const hasPicture = (name) => Object.hasOwn(PIECE_PICTURES, name);

function pictureArt(name, transform) {
  if (hasPicture(name)) return svg("g", { transform }, PIECE_PICTURES[name]());
  return svg("g", { transform }, svg("text", { y: 78, "font-size": 70 }, name.charAt(0).toUpperCase()));
}

/** A piece as a scene lists it, or null for an empty square. */
export function readPiece(token) {
  if (!token) return null;
  const [colour, name, isFaceUp, isRed] = token;
  return { colour, name, isFaceUp, isRed };
}

/** The face of a piece. Red ones are round and the others square. */
export function pieceArt({ name, isRed }) {
  return svg("svg", { viewBox: "0 0 100 100", class: classes("token", isRed && "red"), "aria-hidden": "true" },
    svg("rect", { x: 2, y: 2, width: 96, height: 96, rx: isRed ? 48 : 12 }),
    pictureArt(name, "translate(50 4) scale(.72)"),
    svg("text", { class: "name", x: 50, y: 83, "font-size": 12.5 }, name));
}

/** The back of a piece. Its `hint` shows only to someone who sees everything. */
export function pieceBackArt({ colour, name }) {
  return svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" },
    inked("M30 3h40l27 27v40L70 97H30L3 70V30z", "#27618a", { stroke: "#e9dcb8", "stroke-width": 3 }),
    inked("M50 24l7 19 19 7-19 7-7 19-7-19-19-7 19-7z", "#6b9dbf", { class: "emblem" }),
    svg("g", { class: "hint" },
      pictureArt(name, "translate(50 13) scale(.6)"),
      svg("text", { x: 50, y: 85, "font-size": 13 }, colour)));
}
