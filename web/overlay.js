// What lies over the page: the panel, and the notice that says how an action went.

const panel = Object.assign(document.createElement("dialog"), { id: "panel" });
const notice = Object.assign(document.createElement("div"), { id: "notice" });
let fading = 0;
let panelUrl = "";

/**
 * Without the direction overrides with which a name could turn the words after it round.
 * @param {string} text
 */
const inOrder = (text) => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "");

/** On a touch screen, focusing a field brings up a keyboard that covers the picture. */
const hasKeyboard = () => !matchMedia("(pointer: coarse)").matches;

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
  ((panel.open && panel.querySelector(".panel-head")) || document.body).append(notice);
  notice.className = good ? "good" : "bad";
  notice.replaceChildren();
  if (!text) return;
  notice.append(Object.assign(document.createElement("p"), { textContent: inOrder(text) }));
  if (anyway) notice.append(button("Do it anyway", anyway));
  if (!good) notice.append(button("Dismiss", hush));
}

/** @param {string} url */
async function openPanel(url) {
  const reply = await send("GET", url);
  if (!succeeded(reply)) return say(errorOf(reply));
  say("");
  document.body.append(notice);
  panelUrl = url;
  panel.replaceChildren(...parse(reply.text).body.childNodes);
  if (!panel.open) panel.showModal();
  for (const field of panel.querySelectorAll("input")) if ("query" in field.dataset) setField(field, queries.get(field.name) ?? "");
  if (hasKeyboard()) panel.querySelector("input")?.focus({ preventScroll: true });
  loadParts();
}

/** Brings an open panel up to date. What was typed in it stays. */
async function refreshPanel() {
  if (!panel.open) return;
  const reply = await send("GET", panelUrl);
  document.body.append(notice);
  if (succeeded(reply)) morphChildren(panel, parse(reply.text).body);
  else panel.close();
  loadParts();
}

panel.setAttribute("aria-labelledby", "panel-title");
panel.addEventListener("close", () => panel.contains(notice) && !panel.open && say(""));
notice.setAttribute("role", "alert");
document.body.append(panel, notice);
