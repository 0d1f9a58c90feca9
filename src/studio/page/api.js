// Requests to the server.

/**
 * Throws the server's reason if it refuses.
 * @template T
 * @param {string} op @param {object} fields @returns {Promise<T>}
 */
export async function ask(op, fields = {}) {
  // A lone surrogate, as from cutting an emoji in two, is not text that a file can hold.
  const body = JSON.stringify({ op, ...fields }, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
  const response = await fetch("api", { method: "POST", headers: { "content-type": "application/json" }, body }).catch(() => {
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

/** Like `inTurn`, unless a task with this key is still waiting. @param {unknown} key @param {() => Promise<unknown>} task */
export async function onceInTurn(key, task) {
  if (waiting.has(key)) return;
  waiting.add(key);
  await inTurn(() => (waiting.delete(key), task()));
}
