// A metric as a chart. Each is a table with a bar in every row, so its figures can be read and copied.
// @ts-nocheck

import { html, svg, withTrueMinus } from "../shared/base.js";
import { counted, numberText } from "../shared/figures.js";

/** In a chart of the likeliest rows, one is folded away if both its mean and its exact chance are below this. */
const RARE_SHARE = 0.02;
const PIXELS_BETWEEN_LABELS = 5;

const rowLabel = (row) => row.label ?? row.key.replaceAll("_", " ");

/** Whether a row is folded away at first. */
function isRare(row, { charted }) {
  if (charted === "seen") return row.mean === 0;
  return charted === "likeliest" && Math.max(row.mean, row.exact) < RARE_SHARE;
}

const rowsInOrder = ({ rows, charted }) => (charted === "likeliest" ? rows.toSorted((a, b) => b.exact - a.exact) : rows);

/** The decimals that the widest interval calls for, once every figure is multiplied by `factor`. */
function decimalsFor(rows, factor) {
  const widths = rows.map(({ interval }) => (interval ? (interval[1] - interval[0]) * factor : 0));
  const widest = Math.max(...widths);
  if (widest > 0) {
    const forTwoDigits = 1 - Math.floor(Math.log10(widest));
    return Math.min(4, Math.max(1, forTwoDigits));
  }
  const areWhole = rows.every((row) => Number.isInteger(row.mean * factor) && row.exact === null);
  return areWhole ? 0 : 1;
}

/** A function that writes a metric's figures. A share is in percent. */
function figureWriter({ rows, share }) {
  const factor = share ? 100 : 1;
  const unit = share ? "%" : "";
  const decimals = decimalsFor(rows, factor);
  const least = 10 ** -decimals;
  return (value, suffix = unit) => {
    const isTiny = value > 0 && value * factor < least / 2;
    return (isTiny ? `<${numberText(least, decimals)}` : numberText(value * factor, decimals)) + suffix;
  };
}

/** An axis with round ticks that includes 0. `at` gives a value's place on it, in percent. */
function chartAxis({ rows, share, signed }) {
  const values = rows.flatMap((row) => [row.mean, row.exact ?? 0, ...(row.interval ?? [])]);
  // A normal interval can reach past what is possible.
  const least = signed ? Math.min(0, ...values) : 0;
  const largest = Math.min(Math.max(0, ...values), share ? 1 : Infinity);
  const reach = least === 0 && largest === 0 ? 1 : largest;
  const power = 10 ** Math.floor(Math.log10((reach - least) / 3));
  const step = [1, 2, 5, 10].map((times) => times * power).find((size) => size * 4 > reach - least);
  // The axis ends on a tick, unless that wastes much room.
  const nextTick = Math.ceil(reach / step) * step;
  const most = nextTick <= reach * 1.25 ? nextTick : reach;
  const first = Math.ceil(least / step);
  const last = Math.floor(most / step + 1e-9);
  const tickFormat = new Intl.NumberFormat("en", { style: share ? "percent" : "decimal", notation: "compact", maximumSignificantDigits: 3 });
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, place) => (first + place) * step),
    at: (value) => 100 * Math.min(1, Math.max(0, (value - least) / (most - least))),
    write: (tick) => withTrueMinus(tickFormat.format(tick)),
  };
}

/** It points down at the bar from above, so that it never hides a short interval. */
const exactMark = (x, y = "24%") => svg("svg", { x, y, class: "exact-mark" }, svg("path", { d: "M0 3l-4.5-7h9z" }));

function intervalMark(from, to) {
  const cap = (x) => svg("line", { x1: x, x2: x, y1: "34%", y2: "66%" });
  return svg("g", { class: "whisker" }, svg("line", { x1: from, x2: to, y1: "50%", y2: "50%" }), cap(from), cap(to));
}

/** A row's bar, from 0 to its mean, under its interval and its exact value. */
function barArt({ mean, interval, exact }, axis) {
  const x = (value) => `${axis.at(value)}%`;
  const gridLine = (tick) => svg("line", { class: tick === 0 ? "zero" : "grid", x1: x(tick), x2: x(tick), y2: "100%" });
  const width = `${Math.abs(axis.at(mean) - axis.at(0))}%`;
  return svg("svg", { class: "plot", "aria-hidden": "true" },
    axis.ticks.map(gridLine),
    svg("rect", { class: "bar", x: x(Math.min(0, mean)), width, y: "20%", height: "60%", rx: 2 }),
    interval && intervalMark(...interval.map(x)),
    exact !== null && exactMark(x(exact)));
}

/** Shows every label of an axis, or every second or third one from 0, as its width allows. */
function thinLabels(labels, ticks) {
  const boxes = labels.map((label) => label.getBoundingClientRect());
  const isShown = (place, stride) => (place - ticks.indexOf(0)) % stride === 0;
  const haveRoom = (stride) => boxes
    .filter((_, place) => isShown(place, stride))
    .every((box, at, shown) => at === 0 || shown[at - 1].right + PIXELS_BETWEEN_LABELS <= box.left);
  let stride = 1;
  while (!haveRoom(stride)) stride += 1;
  labels.forEach((label, place) => label.setAttribute("visibility", isShown(place, stride) ? "visible" : "hidden"));
}

function axisArt(axis) {
  const labels = axis.ticks.map((tick) => svg("text", { x: `${axis.at(tick)}%`, y: 12 }, axis.write(tick)));
  const node = svg("svg", { class: "axis", "aria-hidden": "true" }, labels);
  new ResizeObserver(() => thinLabels(labels, axis.ticks)).observe(node);
  return node;
}

const hasExact = (rows) => rows.some((row) => row.exact !== null);
const meanText = (row, write) => html("b", { class: "mean" }, write(row.mean));
const intervalText = ({ interval }, write) =>
  html("span", { class: "interval" }, interval ? `${write(interval[0], "")} to ${write(interval[1])}` : "no interval");

/** A metric that is one number. */
function singleChart(metric) {
  const [row] = metric.rows;
  const axis = chartAxis(metric);
  const write = figureWriter(metric);
  return html("div", { "data-key": row.key },
    html("p", { class: "figures" }, meanText(row, write), " ", intervalText(row, write),
      row.exact !== null && html("span", { class: "exact" }, ` exact ${write(row.exact)}`)),
    barArt(row, axis), axisArt(axis));
}

/** A metric with a row for each key. */
function rowsChart(metric) {
  const { rows } = metric;
  const axis = chartAxis(metric);
  const write = figureWriter(metric);
  const countsDiffer = rows.some((row) => row.n !== rows[0].n);
  const line = (row) => html("tr", { "data-key": row.key, class: isRare(row, metric) && "rare" },
    html("th", { scope: "row" }, rowLabel(row), countsDiffer && html("small", {}, counted(row.n, "game"))),
    html("td", { class: "drawn" }, barArt(row, axis)),
    html("td", { class: "figures" }, meanText(row, write), " ", intervalText(row, write)),
    hasExact(rows) && html("td", { class: "exact" }, row.exact !== null && write(row.exact)));
  const table = html("table", { class: "rows" },
    html("thead", {}, html("tr", {},
      html("td"), html("td", { class: "drawn" }, axisArt(axis)),
      html("th", { scope: "col" }, "observed ", html("span", { class: "interval" }, "95% interval")),
      hasExact(rows) && html("th", { scope: "col" }, "exact"))),
    html("tbody", {}, rowsInOrder(metric).map(line)));
  return [table, unfoldButton(table)];
}

/** The button that shows a table's rare rows, if it has any. */
function unfoldButton(table) {
  const rareCount = table.querySelectorAll(".rare").length;
  if (rareCount === 0) return null;
  const click = ({ target }) => target.setAttribute("aria-expanded", table.classList.toggle("unfolded"));
  return html("button", { type: "button", class: "unfold", "aria-expanded": "false", click }, counted(rareCount, "rare row"));
}

export const isSingle = ({ rows }) => rows.length === 1 && rows[0].key === "";

/** `games` is the size of the metric's group. */
export function metricChart(metric, games) {
  const { name, title, meaning, rows } = metric;
  const isOfFewer = rows.every((row) => row.n === rows[0].n && row.n !== games);
  return html("figure", { class: "panel chart", "data-metric": name },
    html("figcaption", {}, html("h4", {}, title),
      html("p", {}, meaning, isOfFewer && ` (${counted(rows[0].n, "game").replace(" ", "\u00a0")})`)),
    isSingle(metric) ? singleChart(metric) : rowsChart(metric));
}

export function chartLegend(metrics) {
  const entry = (mark, words) => html("span", {}, svg("svg", { class: "plot", "aria-hidden": "true" }, mark), words);
  return html("p", { class: "legend" },
    entry(svg("rect", { class: "bar", width: "100%", y: "20%", height: "60%", rx: 2 }), "observed average"),
    entry(intervalMark("5%", "95%"), "95% interval"),
    metrics.some(({ rows }) => hasExact(rows)) && entry(exactMark("50%", "55%"), "exact value for fair deals"));
}
