// What the server does for a request, done in the Dungeon Master's own window.

const BROKE = "Something went wrong in overboard, or it ran out of memory. Nothing was changed.";
const SOLVER_BROKE = "Something went wrong in the solver, or it ran out of memory. Nothing was changed.";

/**
 * @param {string} error
 * @returns {Answer}
 */
const breakdown = (error) => ({ response: { status: 500, body: JSON.stringify({ error }) }, writes: [] });

/**
 * @param {boolean} writing
 * @param {(engine: Engine) => Answer | Work} call
 * @returns {Promise<Answer | Work>}
 */
async function consultNow(writing, call) {
  const started = await engine();
  /** An instance that has failed is not asked again. @type {Answer | undefined} */
  let broken;
  return transact(writing, () => {
    try {
      return broken ?? call(started);
    } catch (error) {
      console.error(error);
      discardEngine();
      return (broken = breakdown(BROKE));
    }
  });
}

/** @type {typeof consultNow} */
const consult = (writing, call) => inTurn(() => consultNow(writing, call));

/**
 * @param {Work} work
 * @param {Sending} sending
 * @returns {Promise<Answer>}
 */
async function carryOut(work, sending) {
  /** @type {Answer} */
  let answer;
  try {
    answer = await solve(work, sending);
  } catch (error) {
    sending.signal?.throwIfAborted();
    console.error(error);
    return breakdown(SOLVER_BROKE);
  }
  if (answer.writes.length === 0) return answer;
  return /** @type {Answer} */ (await consult(true, (started) => started.conclude(work.job, answer)));
}

/**
 * @param {string} url
 * @param {string | Blob | undefined} body
 */
async function bytesOf(url, body) {
  if (!(body instanceof Blob)) return new TextEncoder().encode(body);
  // One byte over the limit is enough to have a file refused, however large it is.
  const most = (await engine()).bodyLimit(url.split("?")[0] ?? "");
  return new Uint8Array(await body.slice(0, most + 1).arrayBuffer());
}

/**
 * @param {string} method
 * @param {string} url
 * @param {string | Blob} [body]
 * @param {Sending} [sending]
 * @returns {Promise<Answer>}
 */
async function ask(method, url, body, sending = {}) {
  const bytes = await bytesOf(url, body);
  const handled = await consult(method !== "GET", (started) => started.handle(method, url, bytes));
  return "job" in handled ? carryOut(handled, sending) : handled;
}
