// Pages are drawn in Rust. This script sends what is pressed and shows what comes back. On a button or a form:
//
//   data-do        a command for this scene, as JSON; a form lays its fields over it
//   data-post      an address to post `data-body` and the fields to; then it goes to the answer's `url`, or reloads
//   data-delete    an address to delete, after asking `data-confirm`
//   data-done      what to say once any of those has worked
//   data-open      a panel to open over the page, and data-close closes it
//   data-download  an address to save as the file `data-name`; data-copy copies one instead
//   data-window    a page for a second window
//   data-print     prints the page
//
// And elsewhere:
//
//   data-load      an element that is filled from this address, afresh whenever the address changes
//   data-live      a form that posts its fields here as they change, and fills the element `data-into`
//   data-upload    a file input that posts each file here; with `data-into` the answers are added to that element
//   data-drop      an element that hands files dropped on it to its file input
//   data-watch     follows a players' page
//   data-stay      a <details> that stays as the user left it

const panel = Object.assign(document.createElement("dialog"), { id: "panel" });
const notice = Object.assign(document.createElement("div"), { id: "notice" });
/** The request under way for each element that is filled from afar. @type {Map<Element, AbortController>} */
const loading = new Map();
/** @type {WeakMap<Element, string>} */
const loaded = new WeakMap();
/** Actions wait their turn, so that fast typing is never sent with a stale revision. */
let queue = Promise.resolve();
let waiting = 0;
let fading = 0;
/** @type {string | undefined} */
let watching;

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

const page = () => /** @type {HTMLElement} */ (document.getElementById("page"));
const answerField = () => /** @type {HTMLInputElement | null} */ (document.getElementById("answer"));
/** @param {Reply} reply */
const succeeded = (reply) => reply.status >= 200 && reply.status < 300;
/** @param {string} html */
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/**
 * @param {string} text
 * @param {{ good?: boolean, anyway?: () => void }} [how]
 */
function say(text, { good = false, anyway } = {}) {
  /** @type {(label: string, onclick: () => void) => HTMLElement} */
  const button = (label, onclick) => Object.assign(document.createElement("button"), { textContent: label, onclick });
  const hush = () => say("");
  clearTimeout(fading);
  if (good) fading = setTimeout(hush, 4000);
  // A modal panel covers everything outside it.
  (panel.open ? panel : document.body).append(notice);
  notice.className = good ? "good" : "bad";
  notice.replaceChildren();
  if (!text) return;
  notice.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (anyway) notice.append(button("Do it anyway", anyway));
  if (!good) notice.append(button("Dismiss", hush));
}

/** @param {Reply} reply */
function errorOf(reply) {
  return reply.text.startsWith("{") ? JSON.parse(reply.text).error : (parse(reply.text).getElementById("trouble")?.textContent ?? reply.text);
}

/**
 * @param {string} html
 * @param {boolean} [moved] It is another page, and not this one brought up to date.
 */
function show(html, moved = false) {
  const fresh = parse(html);
  const content = fresh.getElementById("page");
  if (!content) return;
  document.title = fresh.title;
  if (moved) {
    page().replaceWith(content);
    scrollTo(0, 0);
  } else {
    morph(page(), content);
  }
  wake(moved);
}

/** @param {boolean} moved */
function wake(moved) {
  for (const [element, request] of loading) if (!element.isConnected) request.abort();
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-load]"))) {
    const url = element.dataset.load ?? "";
    if (loaded.get(element) !== url) void load(element, "GET", url);
    loaded.set(element, url);
  }
  if (moved) document.querySelectorAll("form[data-live]").forEach(follow);
  const watched = /** @type {HTMLElement | null} */ (document.querySelector("[data-watch]"))?.dataset.watch;
  if (watched && watched !== watching) {
    watching = watched;
    transport.watch(watched, show, (connected) => document.body.classList.toggle("cut-off", !connected));
  }
  if (moved) focusPrompt();
}

function focusPrompt() {
  // On a touch screen the keyboard would cover the picture.
  if (!panel.open && !matchMedia("(pointer: coarse)").matches) answerField()?.focus({ preventScroll: true });
}

/**
 * Fills an element, and calls off whatever was on its way there before.
 * @param {HTMLElement} element
 * @param {string} method
 * @param {string} url
 * @param {unknown} [body]
 */
async function load(element, method, url, body) {
  const request = new AbortController();
  loading.get(element)?.abort();
  loading.set(element, request);
  element.setAttribute("aria-busy", "true");
  /** @param {number} share */
  const onProgress = (share) => element.style.setProperty("--progress", `${Math.round(share * 100)}%`);
  onProgress(0);
  const reply = await send(method, url, body, { signal: request.signal, onProgress });
  if (loading.get(element) !== request) return;
  loading.delete(element);
  element.removeAttribute("aria-busy");
  if (succeeded(reply)) morphChildren(element, parse(reply.text).body);
  else element.replaceChildren(Object.assign(document.createElement("p"), { className: "refusal", textContent: errorOf(reply) }));
}

/** @param {Element} form */
function follow(form) {
  if (!(form instanceof HTMLFormElement)) return;
  const into = document.getElementById(form.dataset.into ?? "");
  if (into) void load(into, "POST", form.dataset.live ?? "", fill(form, {}, null));
}

async function reload(moved = false) {
  const reply = await send("GET", transport.here());
  if (reply.text.startsWith("{")) say(errorOf(reply));
  else show(reply.text, moved || !succeeded(reply));
}

/** @param {string} url */
async function visit(url) {
  panel.close();
  say("");
  transport.moveTo(url);
  await reload(true);
}

/**
 * @param {Record<string, any>} keys
 * @param {HTMLElement} source
 */
async function command(keys, source) {
  const { scene, revision } = page().dataset;
  const atTable = page().classList.contains("table");
  /** @param {number} share */
  const onProgress = (share) => say(`Working out the best plan: ${Math.round(share * 100)}%`, { good: true });
  const url = `/api/scenes/${scene}/commands${atTable ? "?page" : ""}`;
  const reply = await send("POST", url, { ...keys, revision: Number(revision) }, { onProgress });
  const answer = JSON.parse(reply.text);
  if (!succeeded(reply)) {
    if (reply.status === 409) await reload();
    const field = answerField();
    if (keys.text && field && !field.value) {
      field.value = keys.text;
      field.select();
    }
    const anyway = () => {
      if (field && field.value === keys.text) field.value = "";
      enqueue(() => command({ ...keys, anyway: true }, source));
    };
    return say(answer.error, { anyway: answer.anyway ? anyway : undefined });
  }
  const typing = source.id === "answering";
  if (!typing) panel.close();
  if (answer.page) show(answer.page);
  else await reload();
  finish(source);
  if (!typing) focusPrompt();
}

/**
 * @param {HTMLElement} source
 * @param {string} [message]
 */
function finish(source, message) {
  if (source.id !== "answering" && !source.closest("#panel")) source.closest("form")?.reset();
  say(message ?? source.dataset.done ?? "", { good: true });
}

/**
 * Acts on the answer to a post, an upload or a deletion.
 * @param {Reply} reply
 * @param {HTMLElement} source
 */
async function conclude(reply, source) {
  if (!succeeded(reply)) return say(errorOf(reply));
  const { url, message } = JSON.parse(reply.text);
  if (url) return visit(new URL(url, "http://table").pathname);
  if (source instanceof HTMLFormElement || "delete" in source.dataset) panel.close();
  await reload();
  finish(source, message);
}

/** @param {string} url */
async function openPanel(url) {
  const reply = await send("GET", url);
  if (!succeeded(reply)) return say(errorOf(reply));
  say("");
  panel.replaceChildren(...parse(reply.text).body.childNodes);
  if (!panel.open) panel.showModal();
  if (!matchMedia("(pointer: coarse)").matches) panel.querySelector("input")?.focus();
}

/**
 * @param {string} url
 * @param {(text: string) => Promise<void> | void} use
 */
async function withText(url, use) {
  const reply = await send("GET", url);
  return succeeded(reply) ? use(reply.text) : say(errorOf(reply));
}

/**
 * @param {string} text
 * @param {string} name
 */
function save(text, name) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    say("Copied.", { good: true });
  } catch {
    say("This browser will not let the page copy. Save it instead.");
  }
}

/**
 * @param {HTMLInputElement} input
 * @param {File[]} files
 */
async function upload(input, files) {
  for (const file of files) {
    const reply = await send("POST", `${input.dataset.upload}?file=${encodeURIComponent(file.name)}`, file);
    const into = document.getElementById(input.dataset.into ?? "");
    if (into && succeeded(reply)) into.append(...parse(reply.text).body.childNodes);
    else await conclude(reply, input);
  }
}

/**
 * @param {HTMLElement} source
 * @param {(body: Record<string, any>) => Record<string, any>} withFields
 */
function submit(source, withFields) {
  const { do: keys, post, body } = source.dataset;
  const filled = withFields(JSON.parse(keys ?? body ?? "{}"));
  if (keys) enqueue(() => command(filled, source));
  else if (post) enqueue(async () => conclude(await send("POST", post, filled), source));
}

/** @param {HTMLElement} button */
function press(button) {
  const { open, download, name, copy: copied, window: second, delete: deleted, confirm: question } = button.dataset;
  if ("close" in button.dataset) panel.close();
  else if ("print" in button.dataset) print();
  else if (second) transport.openWindow(second);
  else if (open) enqueue(() => openPanel(open));
  else if (download) enqueue(() => withText(download, (text) => save(text, name ?? "overboard")));
  else if (copied) enqueue(() => withText(copied, copy));
  else if (!deleted) submit(button, (body) => body);
  else if (!question || confirm(question)) enqueue(async () => conclude(await send("DELETE", deleted), button));
}

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  const href = event.target.closest("a[href^='/']")?.getAttribute("href");
  const button = event.target.closest("button");
  if (href && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    enqueue(() => visit(href));
  } else if (button && (button.type === "button" || !button.form)) {
    press(button);
  }
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  event.preventDefault();
  submit(form, (body) => fill(form, body, event.submitter));
  if (form.id === "answering") form.reset();
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.dataset.upload) {
    const files = [...(target.files ?? [])];
    enqueue(() => upload(target, files).finally(() => (target.value = "")));
  } else if (target instanceof Element) {
    const form = target.closest("form[data-live]");
    if (form) follow(form);
  }
});

for (const type of /** @type {const} */ (["dragover", "drop"])) {
  document.addEventListener(type, (event) => {
    const input = event.target instanceof Element && event.target.closest("[data-drop]")?.querySelector("input[type=file]");
    if (!(input instanceof HTMLInputElement)) return;
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    if (type === "drop") enqueue(() => upload(input, files));
  });
}

document.addEventListener("keydown", (event) => {
  const field = answerField();
  if (!field || panel.open || !(event.target instanceof HTMLElement)) return;
  const elsewhere = event.target !== field && event.target.matches("input, select, textarea");
  const key = event.key.toLowerCase();
  if (elsewhere || event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    if ((key !== "z" && key !== "y") || field.value) return;
    event.preventDefault();
    enqueue(() => command({ do: key === "z" && !event.shiftKey ? "undo" : "redo" }, field));
  } else if (key === "escape") {
    field.value = "";
    say("");
  } else if (key === "enter" && event.repeat) {
    // A key held down would roll for the whole table.
    event.preventDefault();
  } else if ((key.length === 1 && key !== " ") || (key === "enter" && event.target === document.body)) {
    field.focus();
  }
});

// Another tab or another device may have played on meanwhile.
addEventListener("focus", () => {
  if (page()?.classList.contains("table") && !panel.open) enqueue(() => reload());
});

panel.setAttribute("aria-labelledby", "panel-title");
panel.addEventListener("close", () => notice.parentElement === panel && !panel.open && say(""));
notice.setAttribute("role", "alert");
document.body.append(panel, notice);
enqueue(async () => {
  await transport.start(() => enqueue(() => reload(true)));
  wake(true);
});
