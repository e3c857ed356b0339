// The lobby: choosing a game, opening a table, and the links to its seats.
// @ts-nocheck

import { cardArt, iconArt } from "../../shared/art.js";
import { cssVariables, html, page, withCode } from "../../shared/base.js";
import { pieceArt } from "../../shared/pieces.js";
import { gameSummary, showRules } from "../rules.js";
import { ask, asSentence, keptValue, lobbyKey, secret } from "../server.js";
import { actionButton, labelled } from "../widgets.js";
import { HUMAN, ruleFields, seatFields } from "./lobby-fields.js";

const chosenGame = keptValue("localStorage", "game");
/** Kept so that a reload does not lose the links. */
const latestTable = keptValue("sessionStorage", `table of ${secret}`);
const seatAddress = (token) => `${location.origin}/table#${token}`;

function gameEmblem({ emblem: { cards = [], pieces = [] } }) {
  const card = (face, at) =>
    html("span", { class: "emblem-card", style: cssVariables({ at: at - (cards.length - 1) / 2 }) }, cardArt(face));
  return html("span", { class: "game-emblem" }, cards.map(card), pieces.map(pieceArt));
}

const gameChoice = (game, checked, change) =>
  html("label", { class: "game-choice", "data-game": game.name },
    html("input", { type: "radio", name: "game", class: "unseen", checked, change }),
    gameEmblem(game),
    html("b", {}, game.title));

function seatLink({ who, token }) {
  const address = seatAddress(token);
  const field = html("input", { readonly: true, value: address, "aria-label": `Link for ${who}`, focus: () => field.select() });
  // Only a secure page has a clipboard. Elsewhere the link is left selected, to be copied by hand.
  const copy = actionButton("Copy", async () => {
    field.focus();
    await navigator.clipboard?.writeText(address).then(() => (copy.textContent = "Copied"), () => {});
  });
  return html("li", {}, html("b", {}, who), field, copy,
    html("a", { class: "button", href: address, "aria-label": `Sit here as ${who}` }, "Sit here"));
}

/** The links to the seats of the table that was opened last. */
function seatLinks({ title, people }) {
  const isShared = people.length > 1;
  const isOnlyHere = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return html("section", { class: "sheet seat-links", tabindex: -1, "aria-label": "Your latest table" },
    html("h2", {}, `Your table of ${title}`),
    isShared && html("p", {}, "Take one seat and pass on the other links. Whoever has a link can play that seat."),
    html("ul", {}, people.map(seatLink)),
    isShared && isOnlyHere && html("p", {},
      withCode("These links work on this computer only. For others, start `kibitzer serve` with `--listen` and this computer's address.")));
}

/** Asks for a table, and returns its `title` and its `people`, each with `who` it is and a `token`. */
async function openTable(game, rules, seats, seed) {
  const people = seats.filter(({ player }) => player === HUMAN);
  if (people.length === 0) throw new Error("give at least one seat to a person");
  const { tokens } = await ask("/api/tables", {
    game: game.name,
    rules,
    seats: seats.map(({ player }) => player),
    names: seats.map(({ name }) => name),
    seed: seed || null,
  });
  const person = ({ seat, name }) => ({ who: name ? `${seat.word}, ${name}` : seat.word, token: tokens[seat.name] });
  return { title: game.title, people: people.map(person) };
}

/** The form for one game. `onOpen` is given the new table. */
function tableForm(game, onOpen) {
  const rules = ruleFields(game);
  const seats = seatFields(game);
  const seed = html("input", { name: "seed", inputmode: "numeric", placeholder: "Any deal", autocomplete: "off" });
  const problem = html("p", { class: "problem", role: "alert" });
  const play = html("button", { class: "primary start" }, iconArt("play"), " Play");
  const countSeats = () => seats.showOnly(rules.read().seats || game.usual_seats);
  const group = (title, ...fields) => html("fieldset", {}, html("legend", {}, title), html("div", { class: "fields" }, fields));

  async function submit(event) {
    event.preventDefault();
    problem.textContent = "";
    play.disabled = true;
    try {
      onOpen(await openTable(game, rules.read(), seats.read(), seed.value.trim()));
    } catch (refusal) {
      problem.textContent = asSentence(refusal.message);
    }
    play.disabled = false;
  }

  countSeats();
  return html("form", { class: "sheet", submit, change: countSeats },
    html("div", { class: "offer" },
      html("div", {}, html("h2", {}, game.title), html("p", {}, gameSummary(game))),
      actionButton("Rules", () => showRules(game)), play),
    problem,
    group("Who sits where", seats.nodes),
    group(rules.nodes.length > 0 ? "Rules and deal" : "Deal", rules.nodes, labelled("Seed", seed)));
}

/** Draws the lobby, from the answer of `/api/games`. */
export function showLobby({ games }) {
  const form = html("div");
  const links = html("div", {}, latestTable.read() && seatLinks(latestTable.read()));
  const first = games.find((game) => game.name === chosenGame.read()) ?? games[0];

  function onOpen(table) {
    latestTable.write(table);
    links.replaceChildren(seatLinks(table));
    if (table.people.length === 1) location.assign(seatAddress(table.people[0].token));
    else links.firstChild.focus();
  }

  function choose(game) {
    chosenGame.write(game.name);
    form.replaceChildren(tableForm(game, onOpen));
  }

  lobbyKey.write(secret);
  choose(first);
  page.replaceChildren(html("div", { class: "lobby" },
    html("header", {}, html("h1", {}, "Kibitzer"), html("p", {}, "Play a game, then see what you could have done better.")),
    html("div", { class: "game-choices", role: "radiogroup", "aria-label": "Game" },
      games.map((game) => gameChoice(game, game === first, () => choose(game)))),
    form,
    links));
}
