// The one way to the table, and the line that actions wait in.

/** Actions wait their turn, so that fast typing is never sent with a stale revision. */
let queue = Promise.resolve();
let waiting = 0;

/**
 * Every action and every move between pages goes through here.
 * @param {string} method
 * @param {string} url
 * @param {unknown} [body]
 * @param {Sending} [sending]
 * @returns {Promise<Reply>}
 */
async function send(method, url, body, sending = {}) {
  try {
    return await transport.request(method, url, body === undefined || body instanceof Blob ? body : JSON.stringify(body), sending);
  } catch {
    return { status: 0, text: JSON.stringify({ error: transport.unreachable }) };
  }
}

/** @param {() => Promise<unknown>} action */
function enqueue(action) {
  document.body.dataset.waiting = String(++waiting);
  queue = queue
    .then(action)
    .catch((error) => say(String(error)))
    .then(() => {
      if (--waiting === 0) delete document.body.dataset.waiting;
    });
}

/** @param {Reply} reply */
const succeeded = (reply) => reply.status >= 200 && reply.status < 300;
/** @param {string} html */
const parse = (html) => convertFields(new DOMParser().parseFromString(html, "text/html"));

/** @param {Reply} reply */
function errorOf(reply) {
  return reply.text.startsWith("{") ? JSON.parse(reply.text).error : (parse(reply.text).getElementById("trouble")?.textContent ?? reply.text);
}
