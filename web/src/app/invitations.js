// The tables that this tab has opened, and the links to their seats. The server tells no seat another's token.

import { html, withCode } from "../shared/base.js";
import { keptValue, lobbyKey } from "./server.js";
import { actionButton, showDialog } from "./widgets.js";

/**
 * @typedef {{who: string, token: string}} Person
 * @typedef {{title: string, time: string, people: Person[]}} OpenedTable
 */

const TABLES_KEPT = 30;
const kept = () => keptValue("sessionStorage", `tables of ${lobbyKey.read()}`);

/** @returns {OpenedTable[]} The latest first. */
export const openedTables = () => kept().read() ?? [];

/** @param {OpenedTable} table */
export const keepTable = (table) => kept().write([table, ...openedTables()].slice(0, TABLES_KEPT));

/** @param {string} token */
export const seatAddress = (token) => `${location.origin}/table#${token}`;

/**
 * @param {Person} person
 * @param {boolean} maySit
 */
function seatLink({ who, token }, maySit) {
  const address = seatAddress(token);
  const field = html("input", {
    readonly: true,
    value: address,
    "aria-label": `Link for ${who}`,
    focus: () => field.select(),
  });
  // Only a secure page has a clipboard. Elsewhere the link is left selected, to be copied by hand.
  const copy = actionButton("Copy", async () => {
    field.focus();
    const showDone = () => copy.replaceChildren("Copied");
    await navigator.clipboard?.writeText(address).then(showDone, () => {});
  });
  const sit =
    maySit && html("a", { class: "button", href: address, "aria-label": `Sit here as ${who}` }, "Sit here");
  return html("li", {}, html("b", {}, who), field, copy, sit);
}

function reachWarning() {
  const isOnlyHere = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  const words =
    "These links work on this computer only. For others, start `kibitzer serve` with `--listen` and this computer's address.";
  return isOnlyHere && html("p", {}, withCode(words));
}

/**
 * A table's sheet in the lobby.
 * @param {OpenedTable} table
 */
export function tableSheet({ title, time, people }) {
  const isShared = people.length > 1;
  const heading = html("h2", {}, `Your table of ${title} `, html("small", {}, time));
  if (!isShared) {
    return html(
      "section",
      { class: "sheet own-table" },
      heading,
      html("a", { class: "button", href: seatAddress(people[0].token) }, "Go back to it"),
    );
  }
  return html(
    "section",
    { class: "sheet seat-links", tabindex: -1 },
    heading,
    html("p", {}, "Take one seat and pass on the other links. Whoever has a link can play that seat."),
    html(
      "ul",
      {},
      people.map((person) => seatLink(person, true)),
    ),
    reachWarning(),
  );
}

/**
 * A button that shows the links to the other seats, if this tab opened the table of `token`.
 * @param {string} token
 */
export function inviteButton(token) {
  const people =
    openedTables().find((table) => table.people.some((person) => person.token === token))?.people ?? [];
  const guests = people.filter((person) => person.token !== token);
  const invite = () =>
    showDialog(
      "Invite the others",
      "seat-links",
      html("p", {}, "Whoever has a link can play that seat."),
      html(
        "ul",
        {},
        guests.map((guest) => seatLink(guest, false)),
      ),
      reachWarning(),
    );
  return guests.length > 0 && actionButton("Invite", invite, { class: "invite" });
}
