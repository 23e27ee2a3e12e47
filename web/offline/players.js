// The players' window opens neither the engine nor the database. It keeps asking the Dungeon Master's window for its
// page, so either may be reloaded, and it is never sent anything else.

/** @typedef {Window | BroadcastChannel} Peer */

const ASK_EVERY = 1000;
const MOST_UNANSWERED = 3;

/**
 * @param {Peer} peer
 * @param {{ wants: string } | { url: string, html: string }} message
 */
function tell(peer, message) {
  if (peer instanceof BroadcastChannel) peer.postMessage(message);
  // A file has no origin that could be named.
  else peer.postMessage(message, location.protocol === "file:" ? "*" : location.origin);
}

/**
 * Hears other windows. The channel it gives reaches those that did not open this one, where the browser lets it.
 * @param {(message: Record<string, unknown>, from: Peer) => void} hear
 */
function listen(hear) {
  const channel = new BroadcastChannel("overboard");
  channel.onmessage = ({ data }) => hear(data ?? {}, channel);
  addEventListener("message", ({ data, origin, source }) => {
    if (source && [self.origin, location.origin].includes(origin)) hear(data ?? {}, /** @type {Window} */ (source));
  });
  return channel;
}

/** Answers players' windows from now on. Gives the function to call after a write. */
function feedPlayers() {
  /** The page that each was last sent. @type {Map<Peer, { url: string, html: string }>} */
  const sent = new Map();
  /** @param {string} url */
  const draw = async (url) => ({ url, html: (await ask("GET", url)).response.body });
  /** @type {(peer: Peer, page: { url: string, html: string }) => void} */
  const deliver = (peer, page) => {
    sent.set(peer, page);
    tell(peer, page);
  };
  listen(async ({ wants }, peer) => {
    if (typeof wants === "string" && (await engine()).isForPlayers(wants)) deliver(peer, await draw(wants));
  });
  return async () => {
    for (const [peer, { url, html }] of sent) {
      if ("closed" in peer && peer.closed) {
        sent.delete(peer);
        continue;
      }
      const page = await draw(url);
      // A change that players cannot see sends nothing.
      if (page.html !== html) deliver(peer, page);
    }
  };
}

/**
 * @param {string} url
 * @param {(html: string) => void} onPage
 * @param {(connected: boolean) => void} onConnected
 */
function followTable(url, onPage, onConnected) {
  /** The one that is listened to, until it falls silent. @type {Peer | undefined} */
  let table;
  let [shown, unanswered] = ["", 0];
  const channel = listen(({ url: drawn, html }, peer) => {
    if (drawn !== url || typeof html !== "string" || peer !== (table ??= peer)) return;
    unanswered = 0;
    onConnected(true);
    if (html !== shown) onPage((shown = html));
  });
  const askAgain = () => {
    if (unanswered >= MOST_UNANSWERED) {
      table = undefined;
      onConnected(false);
    }
    // The opener comes first: it may be playing in memory, where no other tab can see.
    const peers = table ? [table] : opener && unanswered === 0 ? [opener] : [opener, channel];
    for (const peer of peers) if (peer) tell(peer, { wants: url });
    unanswered++;
  };
  askAgain();
  setInterval(askAgain, ASK_EVERY);
}
