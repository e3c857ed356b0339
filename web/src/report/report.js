// The page about a whole log.
// @ts-nocheck

import { cardArt, iconArt } from "../shared/art.js";
import { capitalised, cssVariables, html, page, withCode } from "../shared/base.js";
import { data } from "../shared/data.js";
import { counted, numberText } from "../shared/figures.js";
import { mastheadOf } from "../shared/masthead.js";
import { pieceArt, readPiece } from "../shared/pieces.js";
import { hasBoard } from "../table/table.js";
import { gameDialog } from "../viewer/dialog.js";
import { chartLegend, isSingle, metricChart } from "./charts.js";
import { heatMap } from "./heatmap.js";
import { playTable } from "./play.js";

const PROBLEMS_UNFOLDED = 5;
const THUMBNAIL_CARDS = 3;
const THUMBNAIL_PIECES = 4;
const VERDICT_MEANINGS = {
  legal: "follow the rules to the end",
  partial: "follow them up to a stop",
  illegal: "break a rule",
  unreadable: "cannot be understood",
};
const AUDIT_VERDICTS = {
  pass: { word: "pass", icon: "legal" },
  fail: { word: "fail", icon: "attempt" },
  too_few: { word: "too few", icon: "dash" },
  no_audit: { word: "no audit", icon: "dash" },
};

const verdictCounts = Object.fromEntries(data.verdicts);
const recordCount = data.verdicts.reduce((sum, [, count]) => sum + count, 0);
const notice = (...words) => html("p", { class: "notice" }, words);
const aside = (...words) => html("p", { class: "aside" }, words);
const dotted = (...parts) => parts.filter(Boolean).join(" \u00b7 ");

function pValueText(p) {
  if (p === 0) return "<1e-300";
  return p < 0.001 ? p.toExponential(1) : p.toFixed(3);
}

/** What each chooser is set to, by its name. The browser's history keeps it over a reload. */
const choices = history.state?.choices ?? {};
const saveChoices = () => history.replaceState({ ...history.state, choices }, "");

/** Shows `draw(item)` for one of `items`, which radio buttons choose if there are several. */
function chooser(name, items, { label, draw, first = 0 }) {
  const shown = html("div", { class: "chosen" });
  const show = (at) => shown.replaceChildren(...draw(items[at]));
  const start = choices[name] < items.length ? choices[name] : first;
  function choose(at) {
    choices[name] = at;
    saveChoices();
    show(at);
  }
  const choice = (item, at) =>
    html("label", {}, html("input", { type: "radio", name, class: "unseen", checked: at === start, change: () => choose(at) }), label(item));
  show(start);
  return [items.length > 1 && html("div", { class: "chooser", role: "radiogroup", "aria-label": name }, items.map(choice)), shown];
}

function verdictsSection() {
  const tile = ([name, count]) => html("div", { class: `panel verdict ${count > 0 ? name : "none"}`, "data-verdict": name },
    html("dt", {}, capitalised(name)),
    html("dd", {}, html("b", {}, numberText(count)), html("span", {}, VERDICT_MEANINGS[name]),
      html("i", { style: cssVariables({ share: count / Math.max(recordCount, 1) }) })));
  return [html("dl", { class: "verdicts" }, data.verdicts.map(tile)), data.problems.length > 0 && problemList()];
}

function problemList() {
  const { problems } = data;
  const total = verdictCounts.illegal + verdictCounts.unreadable;
  const item = ({ place, record, rule, event, message }) => html("li", {},
    html("code", { class: "rule" }, rule ?? "unreadable"),
    html("div", {}, html("p", {}, withCode(message)),
      aside(dotted(place, `record ${record}`, event !== null && event >= 0 && `event ${event}`))));
  const folded = problems.slice(PROBLEMS_UNFOLDED);
  return html("div", { class: "panel problems" },
    html("h3", {}, total > problems.length ? `The first ${problems.length} of ${counted(total, "fault")}` : counted(total, "fault")),
    html("ul", {}, problems.slice(0, PROBLEMS_UNFOLDED).map(item)),
    folded.length > 0 && html("details", {}, html("summary", {}, `${folded.length} more`), html("ul", {}, folded.map(item))),
    total > problems.length && aside(withCode("`kibitzer verify` can list them all.")));
}

function resultsSection() {
  const { groups, groupCount } = data;
  if (groups.length === 0) return aside(`No legal or partial record ${data.filter ? "fits the filter" : "was found"}, so there is nothing to measure.`);
  const label = ({ title, rules, games }) => [html("b", {}, title), html("small", {}, dotted(rules, counted(games, "game")))];
  const draw = (group) => {
    const charts = (metrics) => metrics.map((metric) => metricChart(metric, group.games));
    return [
      html("div", { class: "group-head" }, html("h3", { class: groups.length > 1 && "unseen" }, label(group)), chartLegend(group.metrics)),
      ...(group.deals ? [notice(`Deals recur: these ${counted(group.games, "game")} have ${group.deals}, so the intervals are widened by deal.`)] : []),
      html("div", { class: "singles" }, charts(group.metrics.filter(isSingle))),
      html("div", { class: "charts" }, charts(group.metrics.filter((metric) => !isSingle(metric)))),
    ];
  };
  return [
    groupCount > groups.length && notice(withCode(`These are the ${groups.length} largest of ${numberText(groupCount)} groups of game and rules. \`kibitzer stats\` gives them all.`)),
    chooser("Game and rules", groups, { label, draw }),
  ];
}

/** Points of a rating, with their sign. */
const pointsText = (points) => (Math.round(points) > 0 ? "+" : "") + numberText(points);

function playerTable({ players, groups }) {
  const columns = [
    ["rating", ({ rating }) => rating !== null && pointsText(rating)],
    ["95% interval", ({ interval }) => interval?.map(pointsText).join(" to ")],
    ["games", ({ games }) => numberText(games)],
    ["mean score", ({ meanScore }) => numberText(meanScore, 2)],
    ["win rate", ({ winRate }) => winRate !== null && `${numberText(100 * winRate, 1)}%`],
  ];
  if (players.some(({ forfeits }) => forfeits > 0)) columns.push(["forfeits", ({ forfeits }) => numberText(forfeits)]);
  if (groups > 1) columns.push(["group", ({ group }) => group !== null && numberText(group)]);
  const head = (name) => html("th", { scope: "col" }, name);
  const row = (player) => html("tr", {},
    html("th", { scope: "row" }, player.name),
    columns.map(([, cell]) => html("td", {}, cell(player))));
  return html("div", { class: "league", tabindex: 0, role: "group", "aria-label": "The players, best first" },
    html("table", {},
      html("thead", {}, html("tr", {}, head("player"), columns.map(([name]) => head(name)))),
      html("tbody", {}, players.map(row))));
}

function playersSection() {
  const { leagues } = data;
  if (leagues === null) return aside(withCode("There are too many games to rate the players here. `kibitzer rank` does it."));
  const label = ({ title, playerCount }) => [html("b", {}, title), html("small", {}, counted(playerCount, "player"))];
  const draw = (league) => [
    html("h3", { class: leagues.length > 1 && "unseen" }, label(league)),
    html("div", { class: "panel" },
      playerTable(league),
      league.playerCount > league.players.length && aside(withCode(`These are the best ${league.players.length}. \`kibitzer rank\` lists them all.`)),
      aside(league.notes.join(" "))),
  ];
  return chooser("Players of", leagues, { label, draw });
}

function auditBadge(verdict) {
  const { word, icon } = AUDIT_VERDICTS[verdict];
  return html("span", { class: `outcome ${verdict}` }, iconArt(icon), word);
}

function testTable(tests) {
  const row = ({ name, question, statistic, p, verdict, detail }) => html("tbody", { class: verdict, "data-test": name },
    html("tr", {},
      html("th", { scope: "row" }, html("code", {}, name), html("small", {}, question)),
      html("td", { class: "statistic" }, statistic !== null && numberText(statistic, Number.isInteger(statistic) ? 0 : 1)),
      html("td", { class: "p-value" }, p !== null && pValueText(p)),
      html("td", {}, auditBadge(verdict))),
    detail && html("tr", {}, html("td", { colspan: 4, class: "detail" }, withCode(detail))));
  const head = (name) => html("th", { scope: "col", class: name }, name);
  return html("table", { class: "tests" },
    html("thead", {}, html("tr", {}, ["test", "statistic", "p-value", "verdict"].map(head))), tests.map(row));
}

/** The worst verdict of a group's tests. */
const groupVerdict = ({ tests }) =>
  ["fail", "too_few", "pass"].find((verdict) => tests.some((test) => test.verdict === verdict));

function heatMapPanel(group) {
  const hasTooFew = group.tests.find((test) => test.name === "places").verdict === "too_few";
  return html("figure", { class: "panel" },
    html("figcaption", {},
      html("h4", {}, "Where each card or piece went"),
      html("p", {}, "Point at a cell, or use the arrow keys, for its count")),
    hasTooFew ? aside("With so few deals the map would show only noise.") : heatMap(group));
}

/** The tests and the map of each kind of deal. It opens on one that failed, if any did. */
function auditGroups({ groups, threshold }) {
  const label = (group) => [
    html("b", {}, group.title),
    html("small", {}, auditBadge(groupVerdict(group)), " ", counted(group.deals, "distinct deal")),
  ];
  const draw = (group) => [
    html("h3", { class: groups.length > 1 && "unseen" }, label(group)),
    html("div", { class: "panel" }, testTable(group.tests),
      aside(`A test fails at a p-value of ${pValueText(threshold)} or less: alpha, divided among the tests that ran.`)),
    heatMapPanel(group),
  ];
  const firstFailed = groups.findIndex((group) => groupVerdict(group) === "fail");
  return chooser("Kind of deal", groups, { label, draw, first: Math.max(0, firstFailed) });
}

const hasSoundDeals = (audit) => audit.groups.length > 0 || audit.verdict === "no_audit";

const conclusionPanel = ({ verdict, sentence, caveat }) =>
  html("div", { class: `panel conclusion ${verdict}` },
    iconArt(AUDIT_VERDICTS[verdict].icon),
    html("div", {}, html("p", {}, html("b", {}, sentence)), aside(withCode(caveat))));

function playSection() {
  const { play } = data;
  const canOpen = (game) => data.notable[game].story !== null;
  const open = (game, step) => enterGame(game, step);
  return [conclusionPanel(play), play.tests.length > 0 && playTable(play.tests, { badge: auditBadge, pValueText, canOpen, open })];
}

function auditSection() {
  const { audit } = data;
  if (!hasSoundDeals(audit)) return aside(data.filter ? "The filter keeps no deal to audit." : "There is no sound and whole deal to audit.");
  return [
    conclusionPanel(audit),
    audit.warning && notice(`${capitalised(audit.warning)}.`),
    audit.groups.length > 0 && auditGroups(audit),
  ];
}

/** A few cards or pieces from a game's deal. */
function thumbnail(story) {
  const scene = story.steps[0]?.scene;
  if (scene && hasBoard(scene)) {
    const pieces = scene.board.filter(Boolean).slice(0, THUMBNAIL_PIECES).map(readPiece);
    return html("span", { class: "thumbnail of-pieces" }, pieces.map(pieceArt));
  }
  const hand = scene?.places[0].hand ?? [];
  const stride = Math.ceil(hand.length / THUMBNAIL_CARDS);
  const cards = hand.filter((_, at) => at % stride === 0);
  return html("span", { class: "thumbnail of-cards" }, cards.map(cardArt));
}

function notableSection() {
  if (data.notable.length === 0) return aside(`${data.filter ? "The filter keeps" : "There is"} no finished or illegal game to show.`);
  const card = (game, index) => {
    const { why, place, record, story } = game;
    const words = html("span", {}, html("b", {}, why), html("small", {}, `${place} \u00b7 record ${record}`),
      !story && html("small", {}, withCode(`Too large for this page. \`kibitzer replay\` shows it with \`--record ${record}\`.`)));
    return story
      ? html("button", { type: "button", class: "panel game", "aria-haspopup": "dialog", click: () => enterGame(index) }, thumbnail(story), words, iconArt("play"))
      : html("div", { class: "panel game" }, words);
  };
  return html("div", { class: "games" }, data.notable.map(card));
}

function masthead(sections) {
  const { files, fileCount, failedFiles, filter, groups, audit } = data;
  const unlisted = fileCount - files.length;
  const isOfOneGame = groups[0]?.games === recordCount;
  return [
    mastheadOf("report",
      html("h1", {}, isOfOneGame && `${groups[0].title}: `, counted(recordCount, "record")),
      html("p", { class: "sources" }, files.map((file) => (file === "-" ? "standard input" : file)).join(", "), unlisted > 0 && ` and ${numberText(unlisted)} more`),
      html("nav", { "aria-label": "Sections" }, sections.map(([id, title]) =>
        html("a", { href: `#${id}` }, title, id === "audit" && hasSoundDeals(audit) && auditBadge(audit.verdict), id === "play" && auditBadge(data.play.verdict))))),
    failedFiles > 0 && notice(`${counted(failedFiles, "file")} could not be read in full, so records may be missing.`),
    filter && notice(`The verdicts cover every record. The results, the players, the audit and the notable games cover only those that fit the filter: ${filter}. Choosing deals can make a fair dealer fail the audit.`),
  ];
}

const hasPlayers = data.leagues === null || data.leagues.length > 0;
const SECTIONS = [
  ["verdicts", "Verdicts", verdictsSection],
  ["results", "Results", resultsSection],
  ...(hasPlayers ? [["players", "Players", playersSection]] : []),
  ["audit", "Audit", auditSection],
  ...(data.play ? [["play", "Play", playSection]] : []),
  ["games", "Notable games", notableSection],
];
document.title = `Kibitzer report: ${data.fileCount === 1 ? data.files[0] : counted(data.fileCount, "file")}`;
page.append(html("div", { class: "report" }, masthead(SECTIONS),
  SECTIONS.map(([id, title, draw]) => html("section", { id }, html("h2", {}, title), draw()))));
addEventListener("hashchange", saveChoices);
const enterGame = gameDialog(data.notable, "#games");
