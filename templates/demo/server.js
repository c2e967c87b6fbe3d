// The calls to the demo's server. Neither throws: a call that fails has a result of its own.

const PATIENCE_MS = 20_000; // longer than the carrier waits for the game

const call = (action, options) =>
  fetch(`/demo/${action}`, { signal: AbortSignal.timeout(PATIENCE_MS), ...options });

/** The clock, the cost and every thread, or null. */
export const fetchState = () => call("state").then((answer) => answer.json()).catch(() => null);

/** "done", "refused" or "unreachable". */
export const post = (action, body = {}) =>
  call(action, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).then((answer) => (answer.ok ? "done" : "refused"), () => "unreachable");
