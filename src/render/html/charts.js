// A metric as a chart. Each is a table with a bar in every row, so its figures can be read and copied.

const STRAIN_WORDS = { all: "all contracts", C: "clubs", D: "diamonds", H: "hearts", S: "spades", NT: "no trumps" };
const SEAT_WORDS = { N: "North", E: "East", S: "South", W: "West" };
const spaced = (name) => name.replaceAll("_", " ");
const capitalised = (words) => words[0].toUpperCase() + words.slice(1);
const seatWord = (key) => SEAT_WORDS[key] ?? key;

/** What docs/metrics.md says of each metric. A `share` is shown in percent, and `isRare` rows are folded away. */
const METRICS = {
  turns: { title: "Turns", meaning: "Decisions in a game, with passes and bids" },
  score: { title: "Score", meaning: "Each seat's average score in a game", label: seatWord, signed: true },
  end_reason: { title: "How games ended", meaning: "Share of games; a partial record ends in a stop", share: true },
  tricks_taken: { title: "Tricks taken", meaning: "Share of seats that took exactly so many", share: true },
  hand_pattern: {
    title: "Hand patterns",
    meaning: "Share of hands dealt with these suit lengths",
    share: true,
    order: (a, b) => b.exact - a.exact,
    isRare: (row) => Math.max(row.mean, row.exact) < 0.02,
  },
  leader_wins_trick: { title: "Leader wins the trick", meaning: "Share of tricks won by the card led", share: true },
  discards: { title: "Discards", meaning: "Cards in a game that did not follow suit" },
  hcp: { title: "High-card points", meaning: "Dealt to each seat: ace 4, king 3, queen 2, jack 1", label: seatWord },
  contract_made: {
    title: "Contracts made",
    meaning: "Share made, among games with such a contract",
    share: true,
    label: (key) => STRAIN_WORDS[key] ?? `level ${key}`,
  },
  declarer_tricks: { title: "Declarer's tricks", meaning: "Taken by the declaring side" },
  dealt: { title: "Dealt in a hand", meaning: "Share of 17-card hands that hold one, without the kitty", share: true },
  win_rate: { title: "Win rate", meaning: "Share of games that each won", share: true },
  stake: { title: "Stake", meaning: "Before any doubling" },
  bombs: { title: "Bombs", meaning: "Bombs and rockets played in a game" },
  spring: { title: "Springs", meaning: "Share of games doubled by a spring", share: true },
  plays: { title: "Kinds of play", meaning: "Plays of each kind in a game", isRare: (row) => row.mean === 0 },
  flips: { title: "Flips", meaning: "Turns in a game that were flips" },
  captures: { title: "Captures", meaning: "How many of each animal's two pieces fell in a game" },
  blind_attacks: {
    title: "Blind attacks",
    meaning: "Attacks on a face-down piece in a game, by outcome",
    label: (key) => ({ both: "both fell", own: "own piece" })[key] ?? key,
  },
};

const aboutMetric = (name) => ({
  label: spaced,
  ...(METRICS[name] ?? { title: spaced(name), meaning: "Average for a game", signed: true }),
});

const numberText = (number, decimals = 0) =>
  scoreText(number.toLocaleString("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals, signDisplay: "negative" }));
const counted = (count, noun) => `${numberText(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A function that writes a metric's figures, with the decimals that its intervals call for. */
function figureWriter(rows, { share }) {
  const [factor, unit] = share ? [100, "%"] : [1, ""];
  const widths = rows.map(({ interval }) => (interval ? (interval[1] - interval[0]) * factor : 0));
  const widest = Math.max(...widths);
  const isWhole = rows.every((row) => Number.isInteger(row.mean * factor) && row.exact === null);
  const decimals = widest > 0 ? Math.min(4, Math.max(1, 1 - Math.floor(Math.log10(widest)))) : isWhole ? 0 : 1;
  const least = 10 ** -decimals;
  return (value, suffix = unit) => {
    const isTiny = value > 0 && value * factor < least / 2;
    return (isTiny ? `<${numberText(least, decimals)}` : numberText(value * factor, decimals)) + suffix;
  };
}

/** An axis with round ticks that includes 0. `at` gives a value's place on it, in percent. */
function chartAxis(rows, { share, signed }) {
  const values = rows.flatMap((row) => [row.mean, row.exact ?? 0, ...(row.interval ?? [])]);
  // A normal interval can reach past what is possible.
  const least = signed ? Math.min(0, ...values) : 0;
  const reach = Math.min(Math.max(0, ...values), share ? 1 : Infinity) || (least < 0 ? 0 : 1);
  const power = 10 ** Math.floor(Math.log10((reach - least) / 3));
  const step = [1, 2, 5, 10].map((times) => times * power).find((size) => size * 4 > reach - least);
  // The axis ends on a tick, unless that wastes much room.
  const nextTick = Math.ceil(reach / step) * step;
  const most = nextTick <= reach * 1.25 ? nextTick : reach;
  const [first, last] = [Math.ceil(least / step), Math.floor(most / step + 1e-9)];
  const tickFormat = new Intl.NumberFormat("en", { style: share ? "percent" : "decimal", notation: "compact", maximumSignificantDigits: 3 });
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, place) => (first + place) * step),
    at: (value) => 100 * Math.min(1, Math.max(0, (value - least) / (most - least))),
    write: (tick) => scoreText(tickFormat.format(tick)),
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

const axisArt = (axis) =>
  svg("svg", { class: "axis", "aria-hidden": "true" },
    axis.ticks.map((tick) => svg("text", { x: `${axis.at(tick)}%`, y: 12 }, axis.write(tick))));

const hasExact = (rows) => rows.some((row) => row.exact !== null);
const meanText = (row, write) => html("b", { class: "mean" }, write(row.mean));
const intervalText = ({ interval }, write) =>
  html("span", { class: "interval" }, interval ? `${write(interval[0], "")} to ${write(interval[1])}` : "no interval");

/** A metric that is one number. */
function singleChart([row], about, write) {
  const axis = chartAxis([row], about);
  return html("div", { "data-key": row.key },
    html("p", { class: "figures" }, meanText(row, write), " ", intervalText(row, write),
      row.exact !== null && html("span", { class: "exact" }, ` exact ${write(row.exact)}`)),
    barArt(row, axis), axisArt(axis));
}

/** A metric with a row for each key. */
function rowsChart(rows, about, write) {
  const axis = chartAxis(rows, about);
  const countsDiffer = rows.some((row) => row.n !== rows[0].n);
  const line = (row) => html("tr", { "data-key": row.key, class: about.isRare?.(row) && "rare" },
    html("th", { scope: "row" }, about.label(row.key), countsDiffer && html("small", {}, counted(row.n, "game"))),
    html("td", { class: "drawn" }, barArt(row, axis)),
    html("td", { class: "figures" }, meanText(row, write), " ", intervalText(row, write)),
    hasExact(rows) && html("td", { class: "exact" }, row.exact !== null && write(row.exact)));
  const table = html("table", { class: "rows" },
    html("thead", {}, html("tr", {},
      html("td"), html("td", { class: "drawn" }, axisArt(axis)),
      html("th", { scope: "col" }, "observed ", html("span", { class: "interval" }, "95% interval")),
      hasExact(rows) && html("th", { scope: "col" }, "exact"))),
    html("tbody", {}, (about.order ? [...rows].sort(about.order) : rows).map(line)));
  const rareCount = table.querySelectorAll(".rare").length;
  const unfold = ({ target }) => target.setAttribute("aria-expanded", table.classList.toggle("unfolded"));
  return [table, rareCount > 0 && html("button", { type: "button", class: "unfold", "aria-expanded": "false", click: unfold }, counted(rareCount, "rare row"))];
}

const isSingle = ({ rows }) => rows.length === 1 && rows[0].key === "";

/** `games` is the size of the metric's group. */
function metricChart(metric, games) {
  const { name, rows } = metric;
  const about = aboutMetric(name);
  const isOfFewer = rows.every((row) => row.n === rows[0].n && row.n !== games);
  return html("figure", { class: "panel chart", "data-metric": name },
    html("figcaption", {}, html("h4", {}, about.title),
      html("p", {}, about.meaning, isOfFewer && ` (${counted(rows[0].n, "game").replace(" ", "\u00a0")})`)),
    (isSingle(metric) ? singleChart : rowsChart)(rows, about, figureWriter(rows, about)));
}

function chartLegend(metrics) {
  const entry = (mark, words) => html("span", {}, svg("svg", { class: "plot", "aria-hidden": "true" }, mark), words);
  return html("p", { class: "legend" },
    entry(svg("rect", { class: "bar", width: "100%", y: "20%", height: "60%", rx: 2 }), "observed average"),
    entry(intervalMark("5%", "95%"), "95% interval"),
    metrics.some(({ rows }) => hasExact(rows)) && entry(exactMark("50%", "55%"), "exact value for fair deals"));
}
