// What lies over the page: the panel, and the notice that says how an action went.

const panel = Object.assign(document.createElement("dialog"), { id: "panel" });
const notice = Object.assign(document.createElement("div"), { id: "notice" });
let fading = 0;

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
  (panel.open ? panel : document.body).append(notice);
  notice.className = good ? "good" : "bad";
  notice.replaceChildren();
  if (!text) return;
  notice.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (anyway) notice.append(button("Do it anyway", anyway));
  if (!good) notice.append(button("Dismiss", hush));
}

/** @param {string} url */
async function openPanel(url) {
  const reply = await send("GET", url);
  if (!succeeded(reply)) return say(errorOf(reply));
  say("");
  panel.replaceChildren(...parse(reply.text).body.childNodes);
  if (!panel.open) panel.showModal();
  if (hasKeyboard()) panel.querySelector("input")?.focus();
}

panel.setAttribute("aria-labelledby", "panel-title");
panel.addEventListener("close", () => notice.parentElement === panel && !panel.open && say(""));
notice.setAttribute("role", "alert");
document.body.append(panel, notice);
