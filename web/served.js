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
    const events = new EventSource(`${url}/events`);
    events.onmessage = (event) => {
      onConnected(true);
      onPage(event.data);
    };
    events.onerror = () => {
      onConnected(false);
      // The browser retries by itself, unless it was answered with an error.
      if (events.readyState === EventSource.CLOSED) setTimeout(() => transport.watch(url, onPage, onConnected), 3000);
    };
  },
};
