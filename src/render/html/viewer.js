// Draws the scenes of a story. A `view` is a seat's name, or null to see everything.

const PLAYBACK_MS = 1100;
const SWIPE_PIXELS = 40;
/** Where the seats sit, in their order of play from the nearest one. */
const SEATING = { 2: ["near", "far"], 3: ["near", "right", "left"], 4: ["near", "left", "far", "right"] };

const cssVariables = (values) => Object.entries(values).map(([name, value]) => `--${name}:${value}`).join(";");
const scoreText = (score) => String(score).replace("-", "\u2212");
const markBadge = (mark) => mark && html("span", { class: `badge ${mark}` }, iconArt(mark));
const MARK_WORDS = { attempt: "attempted", legal: "legal" };

/** Text in which a bid such as "4S" has a pip for its suit. */
const withPips = (text) =>
  text.split(/(?<=\b[1-7])([SHDC])(?=X{0,2}\b)/).map((part, at) => (at % 2 ? pipArt(part) : part));

/** A move's notation, with a pip for the suit of a card or a bid. */
const moveLabel = (move) =>
  /^[SHDC](\d+|[TJQKA])$/.test(move) ? [pipArt(move[0]), move.slice(1).replace("T", "10")] : withPips(move);

/** A seat's name, player and standing. `frame` is what `showGame` passes to a table. */
function seatPlate(story, index, { scene, view, scores }) {
  const seat = story.seats[index];
  const { role, standing } = scene.places[index];
  const acts = scene.toAct === seat.name;
  return html("div", { class: `plate${acts ? " acts" : ""}` },
    html("div", {},
      acts && html("span", { role: "img", "aria-label": "To act:" }, iconArt("play")),
      html("b", {}, seat.word), " ",
      role && html("span", { class: `role role-${role}` }, role), " ",
      scores && html("span", { class: "points", title: "Score" }, scoreText(scores[index]))),
    html("div", { class: "about" },
      seat.player && html("span", { class: "player", title: seat.player }, seat.player),
      standing && html("span", {}, standing),
      view === seat.name && html("span", { class: "unseen" }, "This seat's view")));
}

const factChips = (scene) => scene.facts.map((fact) => html("span", { class: "fact" }, withPips(fact)));

/** The auction or the bids, with a column for each seat. */
function callTable(story, calls) {
  const names = story.seats.map((seat) => seat.name);
  const rows = [];
  let previous = Infinity;
  calls.forEach(([seat, call], at) => {
    const column = names.indexOf(seat);
    if (column <= previous) rows.push(names.map(() => html("td")));
    const kind = `${call === "pass" ? "quiet" : ""} ${at === calls.length - 1 ? "latest" : ""}`;
    rows.at(-1)[column].append(html("span", { class: kind }, withPips(call)));
    previous = column;
  });
  return html("div", { class: "calls" },
    html("table", { "aria-label": "Bidding" },
      html("thead", {}, html("tr", {}, names.map((name) => html("th", { scope: "col" }, name)))),
      html("tbody", {}, rows.map((cells) => html("tr", {}, cells)))));
}

/** For each card of a hand, "attempt", "legal" or null. A move names one card, or else ranks. */
function cardMarks(hand, fault, acts) {
  const ranks = (move) => (acts && /^[2-9TJQKABR]+$/.test(move ?? "") ? [...move] : []);
  const attempted = fault.rule === "out_of_turn" ? [] : ranks(fault.attempt);
  const legal = new Set(fault.legal.flatMap(ranks));
  return hand.map((card) => {
    const { suit, rank } = cardParts(card);
    if (attempted.includes(rank)) {
      attempted.splice(attempted.indexOf(rank), 1);
      return "attempt";
    }
    if (suit && card === fault.attempt) return "attempt";
    return acts && (fault.legal.includes(card) || legal.has(rank)) ? "legal" : null;
  });
}

/**
 * Overlapping cards. Each knows its place both in one fan and in short rows, and the style sheet
 * chooses by the room there is. Hidden cards are never grouped by suit, which would give them away.
 */
function cardFan(cards, { kind, label, shown = true, bySuit = false, marks = [] }) {
  const perRow = cards.length > 13 || !bySuit ? 7 : 4;
  const rows = cards.map((card, at) =>
    shown && bySuit ? "SHDC".indexOf(card[0]) : Math.floor(at / perRow));
  const nodes = cards.map((card, at) => {
    const first = rows.indexOf(rows[at]);
    const rowGaps = rows.lastIndexOf(rows[at]) - first;
    const style = cssVariables({
      at: at - (cards.length - 1) / 2,
      gaps: Math.max(cards.length - 1, 1),
      row: [...new Set(rows)].indexOf(rows[at]),
      "row-at": at - first - rowGaps / 2,
      "row-gaps": Math.max(rowGaps, 1),
    });
    if (!shown) return html("span", { class: "playing-card down", style });
    return html("span", { class: `playing-card ${marks[at] ?? ""}`, style, "data-card": card },
      cardArt(card), markBadge(marks[at]));
  });
  const words = (card, at) => cardWords(card) + (marks[at] ? ` (${MARK_WORDS[marks[at]]})` : "");
  const contents = shown ? cards.map(words).join(", ") || "no cards" : `${cards.length} face down`;
  return html("div", { class: `fan ${kind}`, role: "img", "aria-label": `${label}: ${contents}` }, nodes);
}

/** The table of a card game. */
function cardTable(story) {
  const count = story.seats.length;
  const node = html("div", { class: `felt seats-${count}` });
  const isBridge = count === 4;

  function seatNodes(index, frame) {
    const { scene, step, view, fault } = frame;
    const seat = story.seats[index];
    const place = scene.places[index];
    const nearest = story.seats.findIndex(({ name }) => name === (view ?? (isBridge ? "S" : "P1")));
    const side = SEATING[count][(index - nearest + count) % count];
    const hand = cardFan(place.hand, {
      kind: "held",
      label: `${seat.word} holds`,
      shown: view === null || view === seat.name || place.open,
      bySuit: isBridge,
      marks: fault ? cardMarks(place.hand, fault, scene.toAct === seat.name) : [],
    });
    // Whoever is to lead after a finished trick has taken it.
    const state = !scene.trickIsOver ? "" : scene.toAct === seat.name ? "taken" : scene.toAct ? "beaten" : "";
    return {
      seat: html("div", { class: `seat ${side}`, "data-seat": seat.name }, seatPlate(story, index, frame), hand),
      laid: html("div", { class: `laid ${side} ${state}`, "data-seat": seat.name, "data-new": step.seat === seat.name },
        place.played.length > 0 && cardFan(place.played, { kind: "played", label: `${seat.word} played` }),
        place.passed && html("span", { class: "passed", role: "img", "aria-label": `${seat.word} passed` }, "pass")),
    };
  }

  /** Slides the cards just played from where they were in the hand. */
  function slide(origins, seat) {
    for (const card of node.querySelectorAll("[data-new] .playing-card")) {
      const from = origins.get(`${seat} ${card.dataset.card}`) ?? origins.get(seat);
      const to = card.getBoundingClientRect();
      const translate = `${from.x + from.width / 2 - to.x - to.width / 2}px ${from.y - to.y}px`;
      card.animate([{ translate }, { translate: "0 0" }], { duration: 280, easing: "ease-out" });
    }
  }

  function draw(frame) {
    const { scene, step, view, bidding, animated } = frame;
    const origins = new Map();
    for (const held of animated ? node.querySelectorAll(".held, .held [data-card]") : []) {
      const key = [held.closest(".seat").dataset.seat, held.dataset.card].join(" ").trim();
      origins.set(key, held.getBoundingClientRect());
    }
    const seats = story.seats.map((_, index) => seatNodes(index, frame));
    const pile = ({ name, cards, open }) =>
      html("div", { class: "pile" }, name, cardFan(cards, { kind: "spread", label: name, shown: open || view === null }));
    node.replaceChildren(
      html("div", { class: "facts" }, scene.piles.map(pile), factChips(scene)),
      ...seats.map(({ seat }) => seat),
      html("div", { class: "middle" }, bidding ? callTable(story, scene.calls) : seats.map(({ laid }) => laid)),
    );
    node.querySelector(".calls")?.scrollTo(0, 1e6);
    if (animated) slide(origins, step.seat);
  }
  return { node, draw };
}

const squareName = (square) => "abcd"[square % 4] + (Math.floor(square / 4) + 1);
const squareStyle = (square) => cssVariables({ x: square % 4, y: 3 - Math.floor(square / 4) });
/** The squares that a move's notation names: one for a flip, else its origin and its target. */
const squaresOf = (move) =>
  (move?.match(/[a-d][1-4]/g) ?? []).map((name) => "abcd".indexOf(name[0]) + 4 * (name[1] - 1));

/** An arrow over the board, between the edges of two squares' pieces. */
function boardArrow([from, to], kind) {
  const [[x, y], [toX, toY]] = [from, to].map((square) => [(square % 4) + 0.5, 3.5 - Math.floor(square / 4)]);
  const tip = Math.hypot(toX - x, toY - y) - 0.32;
  const turn = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return svg("path", {
    class: kind,
    d: `M.34 -.04H${tip - 0.17}v-.08l.17 .12-.17 .12v-.08H.34z`,
    transform: `translate(${x} ${y}) rotate(${turn})`,
  });
}

/** The table of Beast chess. A piece keeps its element all game, so that the style sheet can move it. */
function boardTable(story) {
  const find = (at, { colour, animal }) =>
    story.steps[at].scene.board.findIndex((token) => token?.[0] === colour && token[1] === animal);
  const pieces = story.steps[0].scene.board.filter(Boolean).map(([colour, animal]) => {
    const element = html("div", { class: "piece" },
      html("div", { class: "sides" }, pieceArt(colour, animal), pieceBackArt(colour, animal)));
    return { colour, animal, element };
  });
  const squares = Array.from({ length: 16 }, (_, square) => html("div", { role: "img", style: squareStyle(square) }));
  const arrows = svg("svg", { class: "arrows", viewBox: "0 0 4 4", "aria-hidden": "true" });
  const axis = (kind, labels) =>
    html("div", { class: kind, "aria-hidden": "true" }, [...labels].map((label) => html("span", {}, label)));
  const seats = story.seats.map((seat, index) => html("div", { class: `seat ${SEATING[2][index]}`, "data-seat": seat.name }));
  const facts = html("div", { class: "facts" });
  const node = html("div", { class: "felt seats-2" }, seats,
    html("div", { class: "board", role: "group", "aria-label": "Board" }, axis("ranks", "4321"), axis("files", "abcd"),
      html("div", { class: "squares" }, squares, pieces.map((piece) => piece.element), arrows)),
    facts);

  /** Where a captured piece vanished: an attacker falls on its target's square. */
  function grave(piece) {
    const fell = story.steps.findIndex((_, at) => find(at, piece) < 0);
    return squaresOf(story.steps[fell].move).at(-1) ?? find(fell - 1, piece);
  }

  function draw(frame) {
    const { at, scene, step, view, fault } = frame;
    node.classList.toggle("hinted", view === null);
    const moved = squaresOf(fault ? fault.attempt : step.move);
    const legal = (fault?.legal ?? []).map(squaresOf);
    for (const piece of pieces) {
      const square = find(at, piece);
      piece.element.setAttribute("style", squareStyle(square < 0 ? grave(piece) : square));
      piece.element.classList.toggle("gone", square < 0);
      piece.element.classList.toggle("down", square >= 0 && !scene.board[square][2]);
      piece.element.classList.toggle("mover", at > 0 && find(at - 1, piece) === squaresOf(step.move)[0]);
    }
    squares.forEach((element, square) => {
      const [colour, animal, faceUp] = scene.board[square] ?? [];
      const isFlip = legal.some((move) => move.length === 1 && move[0] === square);
      const mark = fault && moved.at(-1) === square ? "attempt" : isFlip ? "legal" : null;
      const words = [
        colour ? (faceUp || view === null) && `${colour} ${animal}` : "empty",
        colour && !faceUp && "face down",
        MARK_WORDS[mark],
      ];
      const shade = (square + Math.floor(square / 4)) % 2 ? "" : "shaded";
      element.className = `square ${shade} ${moved.includes(square) ? (fault ? "attempt" : "moved") : ""}`;
      element.setAttribute("aria-label", `${squareName(square)}: ${words.filter(Boolean).join(", ")}`);
      element.replaceChildren(markBadge(mark) ?? "");
    });
    arrows.replaceChildren(
      ...legal.filter((move) => move.length === 2).map((move) => boardArrow(move, "legal")),
      moved.length === 2 ? boardArrow(moved, fault ? "attempt" : "moved") : "",
    );
    seats.forEach((seat, index) => {
      const lost = scene.places[index].lost;
      const label = `Lost: ${lost.map(([, animal]) => animal).join(", ") || "nothing"}`;
      seat.replaceChildren(seatPlate(story, index, frame),
        html("div", { class: "lost", role: "img", "aria-label": label, title: label },
          lost.map(([colour, animal]) => pieceArt(colour, animal))));
    });
    facts.replaceChildren(...factChips(scene));
  }
  return { node, draw };
}

function endingTitle({ kind, rule }) {
  return kind === "fault" ? `Illegal: ${rule}` : kind === "ended" ? "Final score" : "Stopped";
}

/** The final score, the reason for a stop, or the fault. */
function endingPanel({ ending, seats }) {
  const { kind, text, scores, attempt, legal, event } = ending;
  const moves = (mark, title, list) => html("div", { class: `options ${mark}` },
    html("div", {}, markBadge(mark), title),
    html("div", { class: "chips", tabindex: list.length > 20 && 0 }, list.map((move) => html("code", {}, moveLabel(move)))));
  const score = (seat, index) =>
    html("div", { "data-seat": seat.name }, html("dt", {}, seat.word), html("dd", {}, scoreText(scores[index])));
  return html("section", { class: `ending ${kind}` },
    html("h3", {}, endingTitle(ending), kind === "fault" && event >= 0 && html("small", {}, ` event ${event}`)),
    html("p", {}, kind === "ended" ? withPips(text) : text),
    scores && html("dl", {}, seats.map(score)),
    attempt && moves("attempt", "Attempted", [attempt]),
    legal?.length > 0 && moves("legal", `Legal moves (${legal.length})`, legal));
}

/** The list of moves. A seat's view tells neither what is to come nor who moves, which gives away the tricks. */
function moveList(story, jump) {
  const node = html("div", { class: "move-list", role: "group", "aria-label": "Moves" });
  const buttons = story.steps.map((step, at) => {
    const button = html("button", { type: "button", click: () => jump(at) });
    node.append(step.heading ? html("h3", {}, step.heading) : "", button);
    return button;
  });

  function reveal() {
    const current = node.querySelector("[aria-current]");
    if (current) node.scrollTop = current.offsetTop - (node.clientHeight - current.offsetHeight) / 2;
  }

  function draw({ at, view }) {
    const hadFocus = node.contains(document.activeElement);
    story.steps.forEach((step, place) => {
      const button = buttons[place];
      const text = place > at && view !== null ? `Move ${place}` : step.lines.join(". ");
      if (button.dataset.text !== text) button.replaceChildren(...withPips(text));
      button.dataset.text = text;
      button.tabIndex = place === at ? 0 : -1;
      button.classList.toggle("ahead", place > at);
      if (place === at) button.setAttribute("aria-current", "step");
      else button.removeAttribute("aria-current");
    });
    if (hadFocus) buttons[at].focus({ preventScroll: true });
    reveal();
  }
  return { node, draw, reveal };
}

/** What the live region says of a step. A note can give cards away, so other seats do not see it. */
function stepCaption(story, { at, step, view }) {
  const heading = story.steps.slice(0, at + 1).findLast((earlier) => earlier.heading)?.heading ?? "Start";
  const isLast = at === story.steps.length - 1;
  return [
    html("p", {}, html("b", {}, heading), " ", withPips(step.lines.map((line) => `${line}.`).join(" "))),
    step.note && (view === null || view === step.seat) && html("p", { class: "remark" }, `Note: ${step.note}`),
    isLast && html("p", { class: "unseen" }, `${endingTitle(story.ending)}. ${story.ending.text}`),
  ].filter(Boolean);
}

/** Calls `move` with 1 for a swipe to the left on `node`, and with -1 for one to the right. */
function onSwipe(node, move) {
  let start = null;
  node.addEventListener("pointerdown", (event) => {
    start = event.pointerType !== "mouse" && event.isPrimary ? event : null;
  });
  node.addEventListener("pointerup", (event) => {
    if (start?.pointerId !== event.pointerId) return;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.abs(across) > Math.max(SWIPE_PIXELS, Math.abs(down))) move(-Math.sign(across));
  });
}

/** Draws a story in `container`, in place of what is there. `destroy()` takes it away again. */
function showGame(container, story) {
  const { steps, ending } = story;
  const header = html("header", {},
    html("div", { class: "titles" }, html("h2", {}, story.title), html("p", {}, story.details.join(" \u00b7 "))));
  const root = html("div", { class: "viewer" }, header);
  const outcome = endingPanel(story);
  container.replaceChildren(root);
  if (steps.length === 0) {
    root.append(outcome, html("p", { class: "no-table" }, "The deal is unsound, so there is no position to show."));
    return { destroy: () => root.remove() };
  }

  const last = steps.length - 1;
  const firstPlay = steps.findIndex(({ scene }) => scene.places.some((place) => place.played.length > 0));
  let at = ending.kind === "fault" ? last : 0;
  let view = story.viewer ?? null;
  let timer = null;

  const table = steps[0].scene.board.length > 0 ? boardTable(story) : cardTable(story);
  const list = moveList(story, jump);
  const caption = html("div", { class: "now", "aria-live": "polite", "aria-atomic": "true" });
  const auction = html("div", { class: "auction" });
  const counter = html("span", { class: "counter", "aria-hidden": "true" });
  const slider = html("input", {
    type: "range", min: 0, max: last, "aria-label": "Move", input: () => jump(slider.valueAsNumber),
  });
  const control = (name, label, key, click) =>
    html("button", { type: "button", class: name, "aria-label": label, title: `${label} (${key})`, click }, iconArt(name));
  const playButton = control("play", "Play or pause", "Space", togglePlay);
  const backward = [control("first", "First move", "Home", () => jump(0)), control("back", "Previous move", "Left", () => jump(at - 1))];
  const forward = [control("next", "Next move", "Right", () => jump(at + 1)), control("last", "Last move", "End", () => jump(last))];

  function draw(isOneStep = false) {
    const step = steps[at];
    const { calls } = step.scene;
    const frame = {
      at, step, view,
      scene: step.scene,
      bidding: calls.length > 0 && (firstPlay < 0 || at < firstPlay),
      fault: at === last && ending.kind === "fault" ? ending : null,
      scores: at === last ? ending.scores : null,
      animated: isOneStep && !matchMedia("(prefers-reduced-motion: reduce)").matches,
    };
    root.classList.toggle("animated", frame.animated);
    table.draw(frame);
    caption.replaceChildren(...stepCaption(story, frame));
    outcome.hidden = at < last;
    auction.hidden = frame.bidding || calls.length === 0;
    auction.replaceChildren(callTable(story, calls));
    slider.value = at;
    slider.setAttribute("aria-valuetext", `Move ${at} of ${last}`);
    counter.textContent = `${at} / ${last}`;
    backward.forEach((button) => button.setAttribute("aria-disabled", at === 0));
    forward.forEach((button) => button.setAttribute("aria-disabled", at === last));
    list.draw(frame);
  }

  function show(wanted) {
    const before = at;
    at = Math.max(0, Math.min(last, wanted));
    if (at !== before) draw(at === before + 1);
    if (at === last) setPlaying(false);
  }

  function jump(wanted) {
    setPlaying(false);
    show(wanted);
  }

  function setPlaying(playing) {
    clearInterval(timer);
    timer = playing ? setInterval(() => show(at + 1), PLAYBACK_MS) : null;
    playButton.replaceChildren(iconArt(playing ? "pause" : "play"));
    playButton.setAttribute("aria-pressed", playing);
  }

  function togglePlay() {
    setPlaying(timer === null);
    if (timer !== null) show(at === last ? 0 : at + 1);
  }

  function onKey(event) {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || root.offsetParent === null) return;
    if (target.closest("select, textarea, input:not([type=range])")) return;
    const inList = list.node.contains(target);
    const strides = { ArrowLeft: -1, ArrowRight: 1, Home: -last, End: last, ...(inList && { ArrowUp: -1, ArrowDown: 1 }) };
    if (key in strides) jump(at + strides[key]);
    else if (key === " " && (inList || !target.closest("button, a, summary"))) togglePlay();
    else return;
    event.preventDefault();
  }

  function changeView(event) {
    view = event.target.value || null;
    draw();
  }

  // A narrow screen shows the fault's panel far down, so there the button carries the message.
  const faultLabels = ["Go to the fault", `Illegal: ${ending.text}`].map((label) => html("span", {}, label));
  const option = (value, label) => html("option", { value, selected: value === (view ?? "") }, label);
  header.append(
    ending.kind === "fault" ? html("button", { type: "button", class: "to-fault", click: () => jump(last) }, faultLabels) : "",
    html("select", { "aria-label": "Whose view", change: changeView },
      option("", steps[0].scene.board.length > 0 ? "All pieces" : "All hands"),
      story.seats.map((seat) => option(seat.name, `${seat.word}'s view`))),
  );
  root.append(html("div", { class: "layout" },
    html("div", { class: "stage" }, table.node,
      html("div", { class: "controls" }, backward, playButton, forward, html("div", { class: "scrub" }, slider, counter)),
      caption),
    html("div", { class: "beside" }, outcome, auction, list.node)));
  onSwipe(table.node, (by) => jump(at + by));
  document.addEventListener("keydown", onKey);
  // A closed dialog has no size, so the list finds its place once it gets one.
  const observer = new ResizeObserver(list.reveal);
  observer.observe(list.node);
  setPlaying(false);
  draw();

  return {
    destroy() {
      clearInterval(timer);
      document.removeEventListener("keydown", onKey);
      observer.disconnect();
      root.remove();
    },
  };
}
