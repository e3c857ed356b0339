// The lobby: choosing a game, opening a table, and the links to its seats.
// @ts-nocheck

import { cardArt, iconArt } from "../../shared/art.js";
import { cssVariables, html, page } from "../../shared/base.js";
import { pieceArt } from "../../shared/pieces.js";
import { keepTable, openedTables, seatAddress, tableSheet } from "../invitations.js";
import { seatInWords } from "../names.js";
import { gameSummary, showRules } from "../rules.js";
import { ask, asSentence, keptValue, lobbyKey, secret } from "../server.js";
import { actionButton, choiceMenu } from "../widgets.js";
import { keepSettings } from "./kept-settings.js";
import { HUMAN, ruleFields, seatFields, withHelp } from "./lobby-fields.js";

const chosenGame = keptValue("localStorage", "game");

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

/** Asks for a table, and returns it as it is kept. */
async function openTable(game, seats, more) {
  const people = seats.filter(({ player }) => player === HUMAN);
  if (people.length === 0) throw new Error("give at least one seat to a person");
  const { tokens } = await ask("/api/tables", {
    game: game.name,
    seats: seats.map(({ player }) => player),
    names: seats.map(({ name }) => name),
    ...more,
  });
  const person = ({ seat, name }) => ({ who: [seatInWords(seat.word), name].filter(Boolean).join(", "), token: tokens[seat.name] });
  return { title: game.title, time: new Date().toLocaleTimeString([], { timeStyle: "short" }), people: people.map(person) };
}

/** The form for one game. `onOpen` is given the new table. */
function tableForm(game, onOpen) {
  const rules = ruleFields(game);
  const seats = seatFields(game);
  const seed = html("input", { name: "seed", inputmode: "numeric", placeholder: "Any deal", autocomplete: "off" });
  const hints = choiceMenu([["", "No"], ["yes", "Yes"]], null, { name: "hints" });
  const hintField = withHelp("Hints", hints, "Whether the people at this table may ask for them. Everyone is told.");
  const problem = html("p", { class: "problem", role: "alert" });
  const play = html("button", { class: "primary start" }, iconArt("play"), " Play");
  const group = (title, ...fields) => html("fieldset", {}, html("legend", {}, title), html("div", { class: "fields" }, fields));

  function showWhatApplies() {
    seats.showOnly(rules.read().seats || game.usual_seats);
    hintField.hidden = seats.read().filter(({ player }) => player === HUMAN).length < 2;
    problem.textContent = "";
  }

  async function submit(event) {
    event.preventDefault();
    problem.textContent = "";
    play.disabled = true;
    try {
      const more = { rules: rules.read(), seed: seed.value.trim() || null, hints: hintField.hidden || hints.value === "yes" };
      onOpen(await openTable(game, seats.read(), more));
    } catch (refusal) {
      problem.textContent = asSentence(refusal.message);
    }
    play.disabled = false;
  }

  const form = html("form", { class: "sheet", submit, change: showWhatApplies },
    html("div", { class: "offer" },
      html("div", {}, html("h2", {}, game.title), html("p", {}, gameSummary(game))),
      actionButton("Rules", () => showRules(game)), play),
    problem,
    group("Who sits where", seats.nodes, hintField),
    group(game.switches.length > 0 ? "Rules and deal" : "Deal", rules.nodes, withHelp("Seed", seed, "The same number gives the same first deal.")));
  keepSettings(form, game.name);
  showWhatApplies();
  return form;
}

/** Draws the lobby, from the answer of `/api/games`. */
export function showLobby({ games }) {
  const form = html("div");
  const tables = html("div", { class: "opened-tables" });
  const first = games.find((game) => game.name === chosenGame.read()) ?? games[0];
  const showTables = () => tables.replaceChildren(...openedTables().map(tableSheet));

  function onOpen(table) {
    keepTable(table);
    showTables();
    if (table.people.length === 1) location.assign(seatAddress(table.people[0].token));
    else tables.firstChild.focus();
  }

  function choose(game) {
    chosenGame.write(game.name);
    form.replaceChildren(tableForm(game, onOpen));
  }

  lobbyKey.write(secret);
  choose(first);
  showTables();
  page.replaceChildren(html("div", { class: "lobby" },
    html("header", {}, html("h1", {}, "Kibitzer"), html("p", {}, "Play a game, then see what you could have done better.")),
    html("div", { class: "game-choices", role: "radiogroup", "aria-label": "Game" },
      games.map((game) => gameChoice(game, game === first, () => choose(game)))),
    form,
    tables));
}
