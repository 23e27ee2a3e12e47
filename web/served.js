// How the page reaches the table when a server is running. The one-file page has its own `transport`.

/** @type {Transport} */
const transport = {
  async request(method, url, body, { signal, onProgress }) {
    const lines = "application/x-ndjson";
    const response = await fetch(url, { method, body, signal, headers: onProgress ? { Accept: lines } : {} });
    if (response.headers.get("Content-Type") !== lines || !response.body) {
      return { status: response.status, text: await response.text() };
    }
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (;;) {
      const { value, done } = await reader.read();
      if (done) throw new Error("The answer was cut short.");
      const whole = (unread + value).split("\n");
      unread = whole.pop() ?? "";
      for (const line of whole.map((line) => JSON.parse(line))) {
        if ("status" in line) return line;
        onProgress?.(line.progress);
      }
    }
  },

  unreachable: "The table is not answering. Is overboard still running? All that it acknowledged is saved.",

  async start(onMove) {
    addEventListener("popstate", onMove);
    // The cookie has the token now, and an address bar gets read over shoulders.
    if (new URLSearchParams(location.search).has("token")) history.replaceState(null, "", location.pathname);
  },

  here: () => location.pathname + location.search,

  moveTo: (url) => history.pushState(null, "", url),

  openWindow: (url) => void open(url, "overboard-players", "popup,width=1100,height=700"),

  watch(url, onPage, onConnected) {
    /** @type {EventSource | undefined} */
    let events;
    let [shown, retrying] = ["", 0];
    const connect = () => {
      clearTimeout(retrying);
      events?.close();
      events = new EventSource(`${url}/events?tab`);
      /** The server ends a stream after a `once` event, to leave this browser some connections. That is no failure. */
      let ending = false;
      /** @param {MessageEvent<string>} event */
      const hear = ({ type, data }) => {
        ending = type === "once";
        onConnected(true);
        if (data !== shown) onPage((shown = data));
      };
      events.onmessage = hear;
      events.addEventListener("once", hear);
      events.onerror = () => {
        onConnected(ending);
        ending = false;
        // The browser retries by itself, unless it was answered with an error.
        if (events?.readyState === EventSource.CLOSED) retrying = setTimeout(connect, 3000);
      };
    };
    connect();
    // A phone that has slept, or changed networks, may hold a dead stream and not know it.
    addEventListener("online", connect);
    document.addEventListener("visibilitychange", () => document.hidden || connect());
  },
};
