// The fields of the lobby: the rules, and who sits where.
// @ts-nocheck

import { capitalised, html } from "../../shared/base.js";
import { choiceMenu, labelled } from "../widgets.js";

export const HUMAN = "human";
/** The first of these that a game has takes the other seats. */
const USUAL_OPPONENTS = ["greedy", "random"];
const PLAYER_LABELS = {
  human: "A person",
  random: "random (easy)",
  greedy: "greedy (fair)",
  search: "search (strong)",
  expert: "expert (strongest)",
};
const LONGEST_NAME = 100;

/** The server lists a switch's values as "low, second" or as "4, or any of 2 to 6", with the default first. */
function switchControl({ name, values }) {
  const range = values.match(/^(\d+), or any of (\d+) to (\d+)$/);
  if (range) return html("input", { name, type: "number", required: true, value: range[1], min: range[2], max: range[3] });
  return choiceMenu(values.split(", ").map((value) => [value, value]), null, { name });
}

/** What is in a switch's control, as the JSON value that the server wants. */
function switchSetting({ type, value }) {
  if (type === "number") return Number(value);
  return /^(true|false|\d+)$/.test(value) ? JSON.parse(value) : value;
}

/** A control for each switch of a game, and a menu of presets that sets them all. */
export function ruleFields({ switches, presets }) {
  const controls = switches.map(switchControl);
  const defaults = controls.map((control) => control.value);
  const presetValues = presets.map(({ settings }) => {
    const named = new Map(settings.split(";").map((pair) => pair.split("=")));
    return controls.map((control, at) => named.get(control.name) ?? defaults[at]);
  });
  const menu = choiceMenu(presets.map(({ name }) => [name, name]), null, { name: "preset", change: applyPreset });
  menu.append(html("option", { disabled: true }, "your own"));

  function applyPreset() {
    controls.forEach((control, at) => (control.value = presetValues[menu.selectedIndex][at]));
  }

  function showPreset() {
    const index = presetValues.findIndex((values) => controls.every((control, at) => control.value === values[at]));
    menu.selectedIndex = index < 0 ? presets.length : index;
  }

  controls.forEach((control) => control.addEventListener("change", showPreset));
  const field = (control) => labelled(capitalised(control.name.replaceAll("_", " ")), control);
  return {
    nodes: [...(presets.length > 1 ? [menu] : []), ...controls].map(field),
    read: () => Object.fromEntries(controls.map((control) => [control.name, switchSetting(control)])),
  };
}

/** The player of one seat, and a name if that is a person. */
function seatField(seat, players, chosen) {
  const choices = players.map((player) => [player, Object.hasOwn(PLAYER_LABELS, player) ? PLAYER_LABELS[player] : player]);
  const menu = choiceMenu(choices, chosen, { name: `player-${seat.name}`, change: showName });
  const name = html("input", {
    name: `name-${seat.name}`, placeholder: "Name (optional)", "aria-label": `Name of ${seat.word}`, maxlength: LONGEST_NAME,
  });

  function showName() {
    name.hidden = menu.value !== HUMAN;
  }

  showName();
  return {
    node: html("div", { class: "seat-field" }, labelled(seat.word, menu), name),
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
