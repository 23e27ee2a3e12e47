// Solves, in workers. Ending a worker is the one way to stop a solve, and to give its memory back.

const PROGRESS_EVERY = 200;
/** A solve that is called off has this long to finish anyway, so that a dragged slider does not end a worker a step. */
const GRACE = 100;
/** A worker is kept for the odds that it remembers, unless it has grown past this. */
const MOST_IDLE_BYTES = 256 << 20;

/** @typedef {{ queue: Promise<unknown>, idle?: Worker }} Lane */

/**
 * Each solve may take all the memory that the limit allows, so they queue. Commands have a queue of their own, so that
 * advice never holds one up.
 * @type {Record<"commands" | "odds", Lane>}
 */
const lanes = { commands: { queue: Promise.resolve() }, odds: { queue: Promise.resolve() } };
/** @type {string | undefined} */
let workerUrl;

/** All that a worker runs. It is sent as text, with `bind`. */
function serveJobs() {
  /** @param {WorkerNews} news */
  const post = (news) => postMessage(news);
  /** @type {Engine | undefined} */
  let engine;
  onmessage = async ({ data: { module, job } }) => {
    try {
      // A job brings its records along.
      engine ??= await bind(module, { get: () => undefined, keys: () => [] }, (share) => post({ share }));
      post({ answer: engine.run(job), bytesHeld: engine.bytesHeld() });
    } catch (error) {
      post({ error: String(error) });
    }
  };
  onmessageerror = () => post({ error: "The job did not reach its worker." });
}

function hire() {
  workerUrl ??= URL.createObjectURL(new Blob([`${bind}\n(${serveJobs})();`], { type: "text/javascript" }));
  return new Worker(workerUrl);
}

/**
 * @param {Lane} lane
 * @param {string} job
 * @param {Sending} sending
 * @returns {Promise<Answer>}
 */
async function work(lane, job, { signal, onProgress }) {
  const module = await compiled();
  signal?.throwIfAborted();
  const worker = lane.idle ?? hire();
  lane.idle = undefined;
  let share = 0;
  const reporting = setInterval(() => signal?.aborted || onProgress?.(share), PROGRESS_EVERY);
  try {
    /** @type {{ answer: Answer, bytesHeld: number }} */
    const { answer, bytesHeld } = await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => setTimeout(reject, GRACE, signal.reason));
      worker.onerror = reject;
      worker.onmessage = (/** @type {MessageEvent<WorkerNews>} */ { data }) => {
        if ("share" in data) share = data.share;
        else if ("answer" in data) resolve(data);
        else reject(new Error(data.error));
      };
      worker.postMessage({ module, job });
    });
    if (bytesHeld <= MOST_IDLE_BYTES) lane.idle = worker;
    signal?.throwIfAborted();
    return answer;
  } finally {
    clearInterval(reporting);
    if (lane.idle !== worker) worker.terminate();
  }
}

/**
 * Rejects if the job is called off, or if its worker dies.
 * @param {Work} wanted
 * @param {Sending} sending
 */
function solve({ job, command }, sending) {
  const lane = command ? lanes.commands : lanes.odds;
  const solved = lane.queue.then(() => work(lane, job, sending));
  lane.queue = solved.catch(() => {});
  return solved;
}
