// The lobby's form is as it was left, when its owner comes back.

import { keptValue } from "../server.js";

/**
 * Fills in the fields, and from then on keeps what is in them.
 * @param {HTMLFormElement} form
 * @param {string} game
 */
export function keepSettings(form, game) {
  const fields = [...form.querySelectorAll("input"), ...form.querySelectorAll("select")];
  // The preset follows from the rules. A seed lasts only as long as the tab, or every visit would bring the same deal.
  for (const field of fields.filter(({ name }) => name !== "preset")) {
    const kept = keptValue(
      field.name === "seed" ? "sessionStorage" : "localStorage",
      `${field.name} of ${game}`,
    );
    const value = kept.read();
    const isOnOffer =
      field instanceof HTMLInputElement || [...field.options].some((option) => option.value === value);
    if (value !== null && isOnOffer) field.value = value;
    field.dispatchEvent(new Event("change"));
    for (const change of ["input", "change"]) form.addEventListener(change, () => kept.write(field.value));
  }
}
