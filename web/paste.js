// Pasted stat blocks and rows, and the one tap that fills in a species.

/**
 * Adds what was read to the element that waits for it, and brings it into sight.
 * @param {HTMLElement} into
 * @param {string} html
 * @returns {boolean} Whether there was a creature in it.
 */
function addRead(into, html) {
  const added = [...parse(html).body.children];
  into.append(...added);
  added[0]?.scrollIntoView({ block: added[0].clientHeight > innerHeight / 2 ? "start" : "center" });
  return added.some((part) => part.querySelector("input"));
}

/** Text that cannot be read stays in the box, to be mended. @param {HTMLTextAreaElement} box */
function readPasted(box) {
  const text = box.value;
  enqueue(async () => {
    const into = document.getElementById(box.dataset.into ?? "");
    if (!into || !text.trim() || box.value !== text) return;
    const reply = await send("POST", box.dataset.paste ?? "", new Blob([text]));
    if (!succeeded(reply)) return say(errorOf(reply));
    into.querySelectorAll(":scope > .refusal").forEach((earlier) => earlier.remove());
    if (addRead(into, reply.text)) box.value = "";
  });
}

// A paste anywhere near the box is for the box, unless it is one line for another field.
document.addEventListener("paste", (event) => {
  const box = (panel.open ? panel : page())?.querySelector("textarea[data-paste]");
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (!(box instanceof HTMLTextAreaElement) || !text.trim()) return;
  const mending = event.target === box && box.value !== "" && box.selectionEnd - box.selectionStart < box.value.length;
  if (mending || (event.target instanceof HTMLInputElement && event.target.type === "text" && !/\n/.test(text.trim()))) return;
  event.preventDefault();
  box.value = text;
  readPasted(box);
});

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  const box = button?.matches("[data-read]") && button.parentElement?.querySelector("textarea");
  if (box) readPasted(box);
  if (!button?.dataset.fills) return;
  for (const other of button.form?.querySelectorAll("[data-fills]") ?? []) other.ariaPressed = String(other === button);
  const values = JSON.parse(button.dataset.fills);
  for (const control of controlsOf(button.form).filter(({ name }) => name in values)) {
    if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = values[control.name] === "true";
    else control.value = values[control.name];
  }
});

document.addEventListener("reset", ({ target }) => {
  if (target instanceof Element) target.querySelectorAll("[data-kept]").forEach((kept) => kept.replaceChildren());
});
