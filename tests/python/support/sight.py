"""Whether all that a page shows can be seen and read, on screens of every kind."""

from support.browser import set_screen

PHONES = [(360, 740), (360, 640), (360, 560), (740, 360)]
SCREENS = [*PHONES, (1366, 650)]
UNREADABLE = """
const found = [];
const root = document.documentElement;
if (root.scrollWidth > root.clientWidth) found.push("the page scrolls sideways");
const name = (node) => node.dataset.card ?? `${node.className} ${node.textContent.slice(0, 30)}`;
const isShown = (node) => node.checkVisibility({ visibilityProperty: true });
const shown = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
const isSolid = (node) => !node.matches(".side, .seat, .fan, .facts, .middle, .laid");
const isOnTop = (node, x, y) => node.contains(document.elementsFromPoint(x, y).find(isSolid) ?? null);
function check(node, owner, shares) {
  const { x, y, width, height } = node.getBoundingClientRect();
  const isClear = shares.every(([across, down]) => isOnTop(owner, x + across * width, y + down * height));
  if (!isClear) found.push(name(owner));
}
const CORNERS = [[0.15, 0.25], [0.85, 0.25], [0.15, 0.75], [0.85, 0.75]];
for (const card of shown(".felt [data-card]")) {
  // The cards of a trick are upright. Others may be turned, which makes the box of a rank too large.
  const edge = card.closest(".compact") ? 0.02 : 0.3;
  check(card.querySelector("text"), card, [[edge, 0.35], [1 - edge, 0.65]]);
}
for (const words of shown(".plate :is(b, .role, .points, .player, .hand-kind)")) {
  check(words, words.closest(".plate"), CORNERS);
}
const WORDS = ".fact, .prompt, .judgement, .viewer:not(.live) .ending p";
for (const node of shown(`${WORDS}, .tray button, .controls button, .try-again`)) check(node, node, CORNERS);
const felt = document.querySelector(".felt").getBoundingClientRect();
for (const node of shown(".felt :is(.playing-card, .plate, .board)")) {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  if (left < felt.left || right > felt.right || top < felt.top || bottom > felt.bottom) {
    found.push(`off the table: ${name(node)}`);
  }
}
if (document.querySelector(".live") && root.scrollHeight > innerHeight) found.push("the page scrolls");
return found;
"""


def unreadable(browser):
    """What is off the screen, or lies under something else."""
    # The page hears of a new size only with the next frame.
    browser.execute_async_script("scrollTo(0, 0); requestAnimationFrame(arguments[0])")
    return browser.execute_script(UNREADABLE)


def assert_in_sight(browser, screens=SCREENS):
    for screen in screens:
        set_screen(browser, *screen)
        assert (found := unreadable(browser)) == [], (screen, found)
