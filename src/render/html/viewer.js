// The viewer of a story: a table, the controls and the panels, put together.

const hasBoard = (scene) => scene.board.length > 0;

/**
 * What the table shows at a step.
 * @returns {Frame}
 */
function frameAt({ steps, ending }, at, view, isOneStepOn) {
  const { scene, seat, move } = steps[at];
  const isLast = at === steps.length - 1;
  const hasPlay = (step) => step.scene.places.some((place) => place.played.length > 0);
  const playHasBegun = steps.slice(0, at + 1).some(hasPlay);
  return {
    scene,
    view,
    mover: seat,
    move,
    bidding: scene.calls.length > 0 && !playHasBegun,
    fault: isLast && ending.kind === "fault" ? ending : null,
    scores: isLast ? ending.scores : null,
    animated: isOneStepOn && !matchMedia("(prefers-reduced-motion: reduce)").matches,
  };
}

/** The menu of views. `choose` is given a seat's name, or null to see everything. */
function viewMenu({ seats, steps, viewer }, choose) {
  const option = (value, label) => html("option", { value, selected: value === (viewer ?? "") }, label);
  return html("select", { "aria-label": "Whose view", change: (event) => choose(event.target.value || null) },
    option("", hasBoard(steps[0].scene) ? "All pieces" : "All hands"),
    seats.map((seat) => option(seat.name, `${seat.word}'s view`)));
}

/** A narrow screen shows the fault's panel far down, so there the button carries the message. */
const faultButton = (fault, click) =>
  html("button", { type: "button", class: "to-fault", click },
    html("span", {}, "Go to the fault"),
    html("span", {}, `Illegal: ${fault.text}`));

/** Fills `root` and its `header` for a story that has steps. Returns a function that stops all listening. */
function showSteps(root, header, story) {
  const { seats, steps, ending } = story;
  const last = steps.length - 1;
  const isIllegal = ending.kind === "fault";
  let view = story.viewer ?? null;

  const cursor = stepCursor({
    start: isIllegal ? last : 0,
    last,
    onChange: draw,
    onPlaying: (playing) => controls.showPlaying(playing),
  });
  const controls = controlBar(cursor);
  const firstScene = steps[0].scene;
  const table = hasBoard(firstScene) ? boardTable(seats, firstScene) : cardTable(seats, firstScene);
  const list = moveList(story, cursor.jump);
  const caption = html("div", { class: "now", "aria-live": "polite", "aria-atomic": "true" });
  const outcome = endingPanel(story);
  const auction = html("div", { class: "auction" });
  const stage = html("div", { class: "stage" }, table.node, controls.node, caption);
  root.append(html("div", { class: "layout" }, stage, html("div", { class: "beside" }, outcome, auction, list.node)));
  const review = story.review && addReview(story, cursor, { root, header, stage, caption, controls, list });

  function draw(isOneStepOn = false) {
    const { at } = cursor;
    const frame = frameAt(story, at, view, isOneStepOn);
    const { calls } = frame.scene;
    table.draw({ ...frame, prices: review?.pricesAt(at, view) });
    review?.draw(at, view);
    caption.replaceChildren(...stepCaption(story, at, view));
    outcome.hidden = at < last;
    auction.hidden = frame.bidding || calls.length === 0;
    auction.replaceChildren(callTable(seats, calls));
    controls.draw(at);
    list.draw(at, view);
  }

  function changeView(chosen) {
    view = chosen;
    draw();
  }

  function onKey(event) {
    const isOnShow = root.offsetParent !== null;
    if (isOnShow) obeyKey(event, cursor, list.node, review?.keys);
  }

  if (isIllegal) header.append(faultButton(ending, () => cursor.jump(last)));
  header.append(viewMenu(story, changeView));
  onSwipe(table.node, cursor.moveBy);
  document.addEventListener("keydown", onKey);
  // A closed dialog has no size, so the list finds its place once it gets one.
  const observer = new ResizeObserver(list.reveal);
  observer.observe(list.node);
  cursor.pause();
  draw();

  return () => {
    cursor.pause();
    document.removeEventListener("keydown", onKey);
    observer.disconnect();
  };
}

/** Draws a story, and its `review` if it has one, in `container`, in place of what is there. `destroy()` takes it away again. */
function showGame(container, story) {
  const header = html("header", {},
    html("div", { class: "titles" }, html("h2", {}, story.title), html("p", {}, story.details.join(" \u00b7 "))));
  const root = html("div", { class: "viewer" }, header);
  container.replaceChildren(root);
  if (story.steps.length === 0) {
    root.append(endingPanel(story), html("p", { class: "no-table" }, "The deal is unsound, so there is no position to show."));
    return { destroy: () => root.remove() };
  }
  const stopListening = showSteps(root, header, story);
  return {
    destroy() {
      stopListening();
      root.remove();
    },
  };
}
