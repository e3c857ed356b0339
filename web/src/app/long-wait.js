// A browser has only six connections to a server, for all its tabs. So only the tab that was used last may keep one
// waiting for news. The others ask now and then.

const tabs = new BroadcastChannel("long-wait");

/** @param {boolean} isAllowed */
function period(isAllowed) {
  const controller = new AbortController();
  const allowedAgain = new Promise((resolve) => controller.signal.addEventListener("abort", resolve));
  return { isAllowed, signal: controller.signal, allowedAgain, end: () => controller.abort() };
}

let current = period(false);

/** @param {boolean} isAllowed */
function change(isAllowed) {
  if (isAllowed === current.isAllowed) return;
  current.end();
  current = period(isAllowed);
  if (isAllowed) tabs.postMessage("taken");
}

tabs.addEventListener("message", () => change(false));
for (const use of ["focus", "pointerdown", "keydown"]) addEventListener(use, () => change(true), true);
change(true);

/** Whether this tab may wait now. `signal` aborts when that changes, and `allowedAgain` then settles. */
export const longWait = () => current;
