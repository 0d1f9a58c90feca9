// Requests to the server.

/** These can take long, and a browser keeps only a few requests going, so they end with the view that asked. */
const OF_THE_VIEW = ["simulate", "distribution", "play", "tree", "rehearse", "concepts", "brainstorm"];
let view = new AbortController();

/** Ends the view that is shown, and gives the signal that will end the next. */
export function nextView() {
  view.abort();
  view = new AbortController();
  return view.signal;
}

/**
 * Throws the server's reason if it refuses.
 * @template T
 * @param {string} op @param {object} fields @returns {Promise<T>}
 */
export async function ask(op, fields = {}) {
  // A lone surrogate, as from cutting an emoji in two, is not text that a file can hold.
  const body = JSON.stringify({ op, ...fields }, (_, value) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
  const signal = OF_THE_VIEW.includes(op) ? view.signal : null;
  const response = await fetch("api", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body,
    signal,
  }).catch(() => {
    throw new Error("The studio's server does not answer. Is `storyhelm studio` still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  const reply = await response.json();
  if (!reply.ok) throw new Error(reply.error);
  return reply;
}

/** @type {Promise<unknown>} */
let tail = Promise.resolve();
/** @type {Set<unknown>} */
const waiting = new Set();

/**
 * Runs the tasks that read or change drafts in order, since each builds on the one before.
 * @template T
 * @param {() => Promise<T>} task
 */
export function inTurn(task) {
  const done = tail.then(task);
  tail = done.catch(() => {});
  return done;
}

/**
 * Like `inTurn`, unless a task with this key is still waiting.
 * @param {unknown} key
 * @param {() => Promise<unknown>} task
 */
export async function onceInTurn(key, task) {
  if (waiting.has(key)) return;
  waiting.add(key);
  await inTurn(() => {
    waiting.delete(key);
    return task();
  });
}
