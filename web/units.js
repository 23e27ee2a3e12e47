// Fields in metres and °C. They come in feet and °F, and a field's label says which, so the two cannot disagree.

/** @typedef {{ label: RegExp, relabel: (found: string) => string, sign: string, from: (given: number) => number }} Measure */

/** @type {Record<string, Measure>} */
const MEASURES = {
  length: { label: /\b(ft|[Ff]eet)\b/, relabel: (found) => ({ Feet: "Metres", feet: "metres" })[found] ?? "m", sign: "m", from: (feet) => feet * 0.3 },
  temperature: { label: /°F/, relabel: () => "°C", sign: "C", from: (degrees) => (degrees - 32) / 1.8 },
};

const unitsShown = () => document.getElementById("page")?.dataset.units;
/** @param {string} text */
const isBare = (text) => /^[-−+]?[\d.,]+$/.test(text);

/**
 * What a field shows for a value as the program has it.
 * @param {HTMLElement} field
 * @param {string} given
 */
function asShown(field, given) {
  const measure = MEASURES[field.dataset.measure ?? ""];
  if (measure && given.endsWith(` ${measure.sign}`)) return given.slice(0, -measure.sign.length - 1);
  if (!measure || !isBare(given) || Number.isNaN(Number(given))) return given;
  return String(Math.round(measure.from(Number(given)) * 10) / 10);
}

/**
 * @param {HTMLInputElement} field
 * @param {string} given
 */
function setField(field, given) {
  field.dataset.given = given;
  field.value = asShown(field, given);
}

/**
 * A field's text as the program is to read it. Left as it was, it has lost nothing to rounding.
 * @param {Control} field
 */
function asMeant(field) {
  const [measure, text, given = ""] = [MEASURES[field.dataset.measure ?? ""], field.value.trim(), field.dataset.given];
  if (!measure) return text;
  if (text === asShown(field, given)) return given;
  return isBare(text) ? `${text} ${measure.sign}` : text;
}

/** @param {Document} fresh A page, or a part of the one that is shown. */
function convertFields(fresh) {
  if ((fresh.getElementById("page")?.dataset.units ?? unitsShown()) !== "metric") return fresh;
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (fresh.querySelectorAll(".field > input"))) {
    const label = field.previousElementSibling;
    const found = Object.entries(MEASURES).find(([, measure]) => measure.label.test(label?.textContent ?? ""));
    // Dice are rolled as they are.
    if (!label || !found || /\dd\d/.test(field.placeholder)) continue;
    const [name, measure] = found;
    label.textContent = label.textContent.replace(measure.label, measure.relabel);
    Object.assign(field.dataset, { measure: name, given: field.defaultValue });
    field.defaultValue = asShown(field, field.defaultValue);
    field.placeholder = asShown(field, field.placeholder);
    if (field.inputMode === "numeric") field.inputMode = "decimal";
    field.closest(".slider")?.querySelector("[type=range]")?.setAttribute("aria-label", `${label.textContent} slider`);
  }
  return fresh;
}
