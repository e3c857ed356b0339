// Drawing a finger or the mouse across a hand.

/**
 * Calls `onStart` with the card on which a drag begins, once it has reached another. From then on `onRange` gets the places of
 * the first and the last card that it covers.
 * @param {HTMLElement} fan
 * @param {HTMLElement[]} cards
 * @param {{onStart: (at: number) => void, onRange: (low: number, high: number) => void}} listeners
 */
export function onDragAcross(fan, cards, { onStart, onRange }) {
  let from = -1;
  let hasLeftFirst = false;

  /** @param {PointerEvent} pointer */
  function cardUnder({ clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY);
    return cards.findIndex((card) => card.contains(under));
  }

  fan.classList.add("draggable");
  fan.addEventListener("pointerdown", (pointer) => {
    from = pointer.button === 0 ? cardUnder(pointer) : -1;
    hasLeftFirst = false;
  });
  fan.addEventListener("pointermove", (pointer) => {
    if (pointer.buttons === 0) from = -1;
    const to = from < 0 ? -1 : cardUnder(pointer);
    if (to < 0 || (to === from && !hasLeftFirst)) return;
    if (!hasLeftFirst) onStart(from);
    hasLeftFirst = true;
    onRange(Math.min(from, to), Math.max(from, to));
  });
  // A drag that comes back to its first card ends in a click on that.
  fan.addEventListener("click", (click) => hasLeftFirst && click.stopPropagation(), true);
}
