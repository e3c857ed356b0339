// The rules of a game, from its page of the manual.
// @ts-nocheck

import { html, withCode } from "../shared/base.js";
import { asSentence } from "./server.js";
import { showDialog } from "./widgets.js";

/** The sections of a page that are for programmers. */
const SECTIONS_LEFT_OUT = /^(Violations|Differences|What a hand holds)/;

/** Most summaries start with the game's title, which the page has just said. */
export const gameSummary = ({ title, summary }) => asSentence(summary.replace(`${title}: `, ""));

function markdownTable(lines) {
  const [heads, , ...rows] = lines.map((line) => line.split("|").slice(1, -1));
  const row = (tag, cells) => html("tr", {}, cells.map((cell) => html(tag, {}, withCode(cell.trim()))));
  return html("table", {}, row("th", heads), rows.map((cells) => row("td", cells)));
}

/** One block of the little Markdown that the games' pages use. */
function markdownBlock(block) {
  const lines = block.split("\n");
  const list = (tag, bullet) => html(tag, {}, block.split(bullet).slice(1).map((item) => html("li", {}, withCode(item))));
  if (block.startsWith("```")) return html("pre", {}, lines.slice(1, -1).join("\n"));
  if (block.startsWith("|")) return markdownTable(lines);
  if (block.startsWith("#")) return html("h3", {}, block.replace(/^#+ /, ""));
  if (block.startsWith("- ")) return list("ul", /^- /m);
  if (block.startsWith("1. ")) return list("ol", /^\d+\. /m);
  return html("p", {}, withCode(block));
}

/** Each section is folded up under its title. */
function ruleSections(markdown) {
  const sections = markdown.replaceAll("\r", "").split(/^## /m).slice(1);
  return sections.filter((section) => !SECTIONS_LEFT_OUT.test(section)).map((section) => {
    const [title, ...blocks] = section.trim().split(/\n{2,}/);
    return html("details", {}, html("summary", {}, title), blocks.map(markdownBlock));
  });
}

/** Opens a dialog with the rules of a game from `/api/games`. Each of `remarks` is a paragraph above them. */
export function showRules(game, remarks = []) {
  const paragraphs = [gameSummary(game), game.reminder && asSentence(game.reminder), ...remarks].filter(Boolean);
  showDialog(game.title, "rules", paragraphs.map((paragraph) => html("p", {}, paragraph)), ruleSections(game.rules));
}
