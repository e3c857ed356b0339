// One press does one thing. By the second half of a double click, another card or button may be in that place.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 12;
/** What is meant to be pressed again and again. */
const REPEATABLE = ".controls, input, select, textarea";

/** @type {?MouseEvent} */
let lastClick = null;

/**
 * A mouse counts its own clicks, and not every touch screen does.
 * @param {MouseEvent} click
 */
function isSecond(click) {
  if (click.detail !== 1 || !lastClick) return click.detail > 1;
  const distance = Math.hypot(click.clientX - lastClick.clientX, click.clientY - lastClick.clientY);
  const isOfMouse = click instanceof PointerEvent && click.pointerType === "mouse";
  return !isOfMouse && click.timeStamp - lastClick.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS;
}

/** @param {Event} event */
function dropUnlessRepeatable(event) {
  if (event.target instanceof Element && event.target.closest(REPEATABLE)) return;
  event.preventDefault();
  event.stopPropagation();
}

export function guardAgainstSlips() {
  /** @param {MouseEvent} click */
  function onClick(click) {
    if (isSecond(click)) dropUnlessRepeatable(click);
    // A label passes its click on to its field, and a key makes a click too.
    else if (click.detail > 0) lastClick = click;
  }
  addEventListener("click", onClick, true);
  addEventListener(
    "keydown",
    (key) => key.repeat && ["Enter", " "].includes(key.key) && dropUnlessRepeatable(key),
    true,
  );
}
