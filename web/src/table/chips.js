// The chips of a betting game.

import { html, svg } from "../shared/base.js";

const COLOURS = ["#d8433b", "#2f7fd0", "#f2b632", "#f4f1e6"];
const CHIPS_IN_A_STACK = 6;
const TOSS_MS = 380;

/**
 * One chip, seen from the side.
 * @param {number} x
 * @param {number} y
 * @param {string} fill
 */
function chip(x, y, fill) {
  const face = (/** @type {number} */ cy) =>
    svg("ellipse", { cx: x, cy, rx: 11, ry: 4.6, fill, stroke: "#0008", "stroke-width": 0.7 });
  const rim = {
    cx: x,
    cy: y,
    rx: 8,
    ry: 3,
    fill: "none",
    stroke: "#fff",
    "stroke-width": 1.2,
    "stroke-dasharray": "3 3",
  };
  return [face(y + 2.6), face(y), svg("ellipse", rim)];
}

/** A chip to go in a line of text. */
export const chipArt = () =>
  svg(
    "svg",
    { class: "chip", viewBox: "0 0 20 20", "aria-hidden": "true" },
    svg("circle", { cx: 10, cy: 10, r: 9.5, fill: COLOURS[0] }),
    svg("circle", {
      cx: 10,
      cy: 10,
      r: 7.5,
      fill: "none",
      stroke: "#fff",
      "stroke-width": 3,
      "stroke-dasharray": "3.9 3.95",
    }),
  );

/**
 * A heap that grows ever more slowly, so that any pot has room.
 * @param {number} pot
 */
export function potArt(pot) {
  const count = Math.min(COLOURS.length * CHIPS_IN_A_STACK, Math.round(2 * Math.sqrt(pot)));
  const stacks = Math.min(COLOURS.length, Math.ceil(count / 3));
  const chips = Array.from({ length: count }, (_, at) => {
    const stack = at % stacks;
    return chip(
      50 + 23 * (stack - (stacks - 1) / 2),
      22 + 3 * (stack % 2) - 3 * Math.floor(at / stacks),
      COLOURS[stack],
    );
  });
  return svg("svg", { class: "pot", viewBox: "0 0 100 34", "aria-hidden": "true" }, chips);
}

/**
 * Throws a chip from a seat into the pot.
 * @param {HTMLElement} table
 * @param {string} seat
 */
export function tossChip(table, seat) {
  const [plate, pot] = [`.seat[data-seat="${seat}"] .plate`, ".pot"].map((part) => table.querySelector(part));
  if (!plate || !pot) return;
  const felt = table.getBoundingClientRect();
  const place = (/** @type {Element} */ node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return { translate: `${x + width / 2 - felt.x}px ${y + height / 2 - felt.y}px` };
  };
  const tossed = html("span", { class: "tossed" }, chipArt());
  table.append(tossed);
  tossed.animate([place(plate), place(pot)], { duration: TOSS_MS, easing: "ease-out" }).onfinish = () =>
    tossed.remove();
}
