// Small parts that the lobby and the table share.
// @ts-nocheck

import { html } from "../shared/base.js";

export const actionButton = (label, click, attributes = {}) => html("button", { type: "button", click, ...attributes }, label);

/** A menu of `choices`, each a value and its label. */
export const choiceMenu = (choices, chosen, attributes = {}) =>
  html("select", attributes, choices.map(([value, label]) => html("option", { value, selected: value === chosen }, label)));

/** Opens a dialog over the page, which goes away when it is closed. */
export function showDialog(title, kind, ...contents) {
  const dialog = html("dialog", { class: `sheet-over ${kind}`, "aria-label": title, close: () => dialog.remove() },
    html("header", {}, html("h2", {}, title), actionButton("Close", () => dialog.close())),
    contents);
  document.body.append(dialog);
  dialog.showModal();
}

export const labelled = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

/**
 * Makes drawn things, such as cards or squares, into buttons that share one stop of the Tab key.
 * `strides` says how far each arrow key moves. `press` is given the index of the one that is pressed.
 */
export function makePressable(nodes, { first, strides, press }) {
  const makeTabStop = (at) => nodes.forEach((node, index) => (node.tabIndex = index === at ? 0 : -1));

  function onKey(event, at) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const targets = { Home: 0, End: nodes.length - 1 };
    if (event.key in strides) nodes[at + strides[event.key]]?.focus();
    else if (event.key in targets) nodes[targets[event.key]].focus();
    else if (event.key !== "Enter" && event.key !== " ") return;
    else press(at);
    event.preventDefault();
  }

  nodes.forEach((node, at) => {
    node.setAttribute("role", "button");
    node.addEventListener("click", () => press(at));
    node.addEventListener("focus", () => makeTabStop(at));
    node.addEventListener("keydown", (event) => onKey(event, at));
  });
  makeTabStop(first);
}
