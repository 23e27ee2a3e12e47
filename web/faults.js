// Puts each fault of a refused form by its field, in the form's own words.

/** @typedef {{ key: string, typed: string | null, message: string }} FieldFault */

/** @param {string} text */
const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * The control that a key was read from. Where several have that key, it is the one that holds what was typed.
 * @param {Element | null} form
 * @param {string} key
 * @param {string | null} [typed]
 */
function controlFor(form, key, typed) {
  const named = controlsOf(form).filter((control) => control.type !== "hidden" && [control.name, pathOf(control.name).at(-1)].includes(key));
  const holding = named.filter((control) => asMeant(control) === (typed ?? ""));
  return holding.find(changed) ?? holding[0] ?? named[0];
}

/**
 * What the form calls a key.
 * @param {Element | null} form
 * @param {string} key
 * @param {Control} [control]
 */
function labelFor(form, key, control = controlFor(form, key)) {
  const label = control?.closest("fieldset.pills")?.querySelector("legend") ?? control?.closest("label")?.querySelector("span");
  return label?.textContent ?? key.replaceAll("_", " ");
}

/** @param {Element | null} form */
function clearFaults(form) {
  form?.querySelectorAll(".fault").forEach((note) => note.remove());
  for (const control of form?.querySelectorAll("[aria-invalid]") ?? []) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}

let faultsMarked = 0;
/** Forms that were refused and not changed since. An answer that comes later leaves their faults. @type {WeakSet<Element>} */
const refused = new WeakSet();

/**
 * @param {Control} control
 * @param {string} words
 */
function markFault(control, words) {
  const note = Object.assign(document.createElement("p"), { id: `fault-${++faultsMarked}`, className: "fault", role: "alert" });
  note.textContent = inOrder(words);
  // A field can be too narrow for a sentence, so the note goes under its row.
  const row = control.closest(".fields, .pills, .switches");
  if (row) row.append(note);
  else (control.closest("label") ?? control).after(note);
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", note.id);
  for (let fold = control.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
}

/**
 * Marks the form's faults, and returns each in words, with its control if it has one.
 * @param {Reply} reply
 * @param {Element | null} form
 * @returns {{ words: string, control?: Control }[]}
 */
function markFaults(reply, form) {
  clearFaults(form);
  /** @type {FieldFault[] | undefined} */
  const faults = reply.text.startsWith("{") ? JSON.parse(reply.text).faults : undefined;
  if (!faults) return [{ words: errorOf(reply) }];
  return faults.map(({ key, typed, message }) => {
    const control = controlFor(form, key, typed);
    const cause = message.replace(/`(\w+)`/g, (_, other) => labelFor(form, other));
    // A sentence stands alone. A bare cause follows the name of its field.
    const words = capitalized(key && !/^\p{Lu}/u.test(cause) ? `${labelFor(form, key, control)}: ${cause}` : cause);
    if (control) markFault(control, words);
    return { words, control };
  });
}

/**
 * Says why something was refused: by the fields at fault, and in the notice whatever has no field.
 * @param {Reply} reply
 * @param {HTMLElement} source
 * @param {() => void} [anyway]
 */
function refuse(reply, source, anyway) {
  const form = source.closest("form");
  const faults = markFaults(reply, form);
  if (form) refused.add(form);
  say(faults.flatMap(({ words, control }) => (control ? [] : words)).join("\n"), { anyway });
  faults.find(({ control }) => control)?.control?.focus();
}
