// Puts the text at an address on the clipboard.

/**
 * For a page that has no `navigator.clipboard`, as a shared table has none on another device.
 * @param {string} text
 */
function copySelection(text) {
  const [box, focused] = [Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" }), document.activeElement];
  (panel.open ? panel : document.body).append(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  if (!copied) throw new Error("Not copied.");
}

/** @param {Promise<string>} text */
async function toClipboard(text) {
  if (!navigator.clipboard) return copySelection(await text);
  if (!("ClipboardItem" in window)) return navigator.clipboard.writeText(await text);
  // Safari lets a page copy only during the tap itself, so it is promised the text before there is any.
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": text.then((words) => new Blob([words], { type: "text/plain" })) })]);
}

/**
 * A tab that has copied for a chat keeps those buttons at hand, through reloads too.
 * @param {boolean} copying
 */
function noteChat(copying) {
  if (copying) document.body.classList.add("chatting");
  try {
    if (copying) sessionStorage.setItem("overboard-chatting", "yes");
    if (sessionStorage.getItem("overboard-chatting")) document.body.classList.add("chatting");
  } catch {
    // With storage forbidden, it lasts until a reload.
  }
}

/**
 * @param {string} url
 * @param {HTMLElement} button
 */
async function copyFrom(url, button) {
  noteChat(button.matches(".chat"));
  /** @type {Promise<Reply>} */
  const replied = new Promise((resolve) => tap(() => send("GET", url).then(resolve)));
  const text = replied.then((reply) => (succeeded(reply) ? reply.text : Promise.reject(new Error(errorOf(reply)))));
  const [read, copied] = await Promise.allSettled([text, toClipboard(text)]);
  if (read.status === "rejected") say(read.reason.message);
  else if (copied.status === "rejected") say("This browser will not let the page copy.");
  else say("Copied.", { good: true });
}

noteChat(false);
