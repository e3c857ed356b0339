// The start: the address says whether this is the lobby or a table.
// @ts-nocheck

import { html, page, withCode } from "../shared/base.js";
import { askUntilAnswered } from "./connection.js";
import { showTable } from "./live/live-table.js";
import { showLobby } from "./lobby/lobby.js";
import { asSentence, lobbyKey, Refusal, UNAUTHORISED } from "./server.js";
import { guardAgainstSlips } from "./slips.js";

function showDeadEnd(refusal, isTable) {
  const [title, advice] = isTable
    ? ["This table is not open", "It may have closed, or the link may be cut short. A new table starts in the lobby."]
    : ["The lobby needs its key", "Open the whole address that `kibitzer serve` printed. The key changes each time that it starts."];
  const isUnknown = refusal.status === UNAUTHORISED;
  const key = isTable && lobbyKey.read();
  page.replaceChildren(html("div", { class: "lobby" }, html("section", { class: "sheet dead-end", role: "alert" },
    html("h2", {}, isUnknown ? title : "The page could not be loaded"),
    html("p", {}, isUnknown ? withCode(advice) : asSentence(refusal.message)),
    key && html("a", { class: "button", href: `/#${key}` }, "Lobby"))));
}

async function startApp() {
  const isTable = location.pathname === "/table";
  // Another key or token changes only the fragment, which loads nothing by itself.
  addEventListener("hashchange", () => location.reload());
  guardAgainstSlips();
  try {
    const offer = await askUntilAnswered("/api/games");
    await (isTable ? showTable(offer) : showLobby(offer));
  } catch (error) {
    showDeadEnd(error, isTable);
    if (!(error instanceof Refusal)) throw error;
  }
}

startApp();
