// What a written page is about. The served app has no such data, and asks the server.

/**
 * The JSON that `src/render/html/` put in the page: a story, or a report.
 * @type {any}
 */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "null");
