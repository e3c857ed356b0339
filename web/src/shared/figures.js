// Numbers in a line of text.

import { withTrueMinus } from "./base.js";

/** @param {number} number */
export function numberText(number, decimals = 0) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return withTrueMinus(number.toLocaleString("en", { ...digits, signDisplay: "negative" }));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${numberText(count)} ${noun}${count === 1 ? "" : "s"}`;
