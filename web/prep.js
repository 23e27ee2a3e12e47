// The prep page's controls:
//
//   data-stops  a slider with these values, for the field beside it
//   data-fill   a button that gives these values to the fields of these names

/**
 * @param {Element} control Either of the two.
 * @returns {{ field: HTMLInputElement, slider: HTMLInputElement, stops: string[] } | undefined}
 */
function sliderPair(control) {
  const [field, slider] = control.closest(".slider")?.querySelectorAll("input") ?? [];
  return field && slider && { field, slider, stops: JSON.parse(slider.dataset.stops ?? "[]") };
}

/** @param {Element} moved */
function keepInStep(moved) {
  const pair = sliderPair(moved);
  if (!pair) return;
  const { field, slider, stops } = pair;
  if (moved === slider) field.value = stops[slider.valueAsNumber] ?? "";
  // Other units are for the program to read, so the slider follows only a plain number or one of its own stops.
  const bare = (/** @type {string} */ value) => (/^[\d.]+$/.test(value) ? Number(value) : NaN);
  const exact = stops.indexOf(field.value);
  const place = exact >= 0 ? exact : stops.findIndex((stop) => bare(stop) >= bare(field.value));
  if (place >= 0) slider.valueAsNumber = place;
  slider.ariaValueText = field.value;
}

// Captured, so that the field has its value before the form is sent.
document.addEventListener("input", ({ target }) => target instanceof Element && keepInStep(target), true);

document.addEventListener("click", ({ target }) => {
  const values = target instanceof Element && target.closest("[data-fill]")?.getAttribute("data-fill");
  const form = document.getElementById("controls");
  if (!values || !(form instanceof HTMLFormElement)) return;
  for (const [name, value] of Object.entries(JSON.parse(values))) {
    const control = form.elements.namedItem(name);
    if (control && "value" in control) control.value = String(value);
    if (control instanceof Element) keepInStep(control);
  }
  follow(form);
});

/** What was changed at each address, to be put back on coming back. @type {Map<string, Map<string, string | boolean>>} */
const remembered = new Map();

/**
 * Each control, under a key that outlasts a change to the party's order.
 * @param {Element} form
 */
function keyedControls(form) {
  return [.../** @type {NodeListOf<Control>} */ (form.querySelectorAll("input[name], select[name]"))].map((control) => {
    const box = control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type) ? control : undefined;
    const key = JSON.stringify([control.closest(".member")?.ariaLabel, control.name.replace(/\d+/, ""), box?.value]);
    return { key, control, box };
  });
}

/** @param {Element} form */
function remember(form) {
  const touched = keyedControls(form).filter(({ control }) => changed(control));
  remembered.set(transport.here(), new Map(touched.map(({ key, control, box }) => [key, box?.checked ?? control.value])));
}

/** @param {Element} form */
function recall(form) {
  for (const { key, control, box } of keyedControls(form)) {
    const value = remembered.get(transport.here())?.get(key);
    if (value === undefined) continue;
    if (box) box.checked = value === true;
    else control.value = String(value);
    keepInStep(control);
  }
}
