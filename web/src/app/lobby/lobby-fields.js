// The fields of the lobby: the rules, and who sits where.
// @ts-nocheck

import { capitalised, html } from "../../shared/base.js";
import { LEVELS, seatInWords } from "../names.js";
import { choiceMenu, labelled } from "../widgets.js";

export const HUMAN = "human";
/** The first of these that a game has takes the other seats. */
const USUAL_OPPONENTS = ["greedy", "random"];
const VALUE_WORDS = { true: "Yes", false: "No" };
const LONGEST_NAME = 100;

/** The server lists a switch's values as "low, second" or as "4, or any of 2 to 6", with the default first. */
function switchControl({ name, values }) {
  const range = values.match(/^(\d+), or any of (\d+) to (\d+)$/);
  if (range) return html("input", { name, type: "number", required: true, value: range[1], min: range[2], max: range[3] });
  return choiceMenu(values.split(", ").map((value) => [value, VALUE_WORDS[value] ?? capitalised(value)]), null, { name });
}

/** What is in a switch's control, as the JSON value that the server wants. */
function switchSetting({ type, value }) {
  if (type === "number") return Number(value);
  return /^(true|false|\d+)$/.test(value) ? JSON.parse(value) : value;
}

/** A field with a sentence under it. */
export function withHelp(label, control, help) {
  const id = `help-${control.name}`;
  control.setAttribute("aria-describedby", id);
  return html("div", { class: "helped" }, labelled(label, control), html("small", { id }, help));
}

function playerLabel(player) {
  const level = [...LEVELS.keys()].indexOf(player) + 1;
  if (level > 0) return `${LEVELS.get(player)} (level ${level})`;
  return player === HUMAN ? "A person" : player;
}

/** A control for each switch of a game, and a menu of presets that sets them all. */
export function ruleFields({ switches, presets }) {
  const controls = switches.map(switchControl);
  const defaults = controls.map((control) => control.value);
  const presetValues = presets.map(({ settings }) => {
    const named = new Map(settings.split(";").map((pair) => pair.split("=")));
    return controls.map((control, at) => named.get(control.name) ?? defaults[at]);
  });
  const menu = choiceMenu(presets.map(({ name }) => [name, capitalised(name)]), null, { name: "preset", change: applyPreset });
  menu.append(html("option", { disabled: true }, "Your own"));

  function applyPreset() {
    controls.forEach((control, at) => (control.value = presetValues[menu.selectedIndex][at]));
  }

  function showPreset() {
    const index = presetValues.findIndex((values) => controls.every((control, at) => control.value === values[at]));
    menu.selectedIndex = index < 0 ? presets.length : index;
  }

  controls.forEach((control) => control.addEventListener("change", showPreset));
  const field = (control, help) => withHelp(capitalised(control.name.replaceAll("_", " ")), control, help);
  return {
    nodes: [presets.length > 1 && field(menu, "Sets all the rules at once."), controls.map((control, at) => field(control, switches[at].help))],
    read: () => Object.fromEntries(controls.map((control) => [control.name, switchSetting(control)])),
  };
}

/** The player of one seat, and a name if that is a person. */
function seatField(seat, players, chosen) {
  const choices = players.map((player) => [player, playerLabel(player)]);
  const menu = choiceMenu(choices, chosen, { name: `player-${seat.name}`, change: showName });
  const name = html("input", {
    name: `name-${seat.name}`, placeholder: "Name (optional)", "aria-label": `Name of ${seatInWords(seat.word)}`, maxlength: LONGEST_NAME,
  });

  function showName() {
    name.hidden = menu.value !== HUMAN;
  }

  showName();
  return {
    node: html("div", { class: "seat-field" }, labelled(seatInWords(seat.word), menu), name),
    read: () => ({ seat, player: menu.value, name: name.hidden ? null : name.value.trim() }),
  };
}

/** At first one person sits at the table: South, where the game has that seat. */
export function seatFields(game) {
  const own = game.seats.find((seat) => seat.name === "S") ?? game.seats[0];
  const opponent = USUAL_OPPONENTS.find((player) => game.players.includes(player));
  const fields = game.seats.map((seat) => seatField(seat, game.players, seat === own ? HUMAN : opponent));
  return {
    nodes: fields.map((field) => field.node),
    showOnly: (count) => fields.forEach((field, at) => (field.node.hidden = at >= count)),
    read: () => fields.filter((field) => !field.node.hidden).map((field) => field.read()),
  };
}
