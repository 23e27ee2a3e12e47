// The bar that stays up for as long as play is not being saved.

/** @typedef {{ cause: string, advice: string }} Trouble */

const EXPORT_FIRST = "You can go on, but export before you close this tab.";
const NEWER = { cause: "A newer overboard has this browser’s games.", advice: `They are left untouched: open them with that one. ${EXPORT_FIRST}` };
const FORBIDDEN = { cause: "This browser does not let the page store anything.", advice: EXPORT_FIRST };
const FULL = { cause: "This browser’s storage is full.", advice: `Delete old scenes to make room. ${EXPORT_FIRST}` };
const LOST = { cause: "Its storage was cleared, or failed.", advice: "This tab still has the party and the scenes last opened. Try again, or export them." };
const UNMERGED = { cause: "Another tab has saved other play.", advice: `The two could not be joined. ${EXPORT_FIRST}` };

/** @type {Trouble | undefined} */
let trouble;

/** @param {string} id */
const shellPart = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Trouble | undefined} why Nothing takes the bar down. */
function warn(why) {
  trouble = why;
  const bar = shellPart("unsaved");
  bar.hidden = !why;
  shellPart("unsaved-cause").textContent = why?.cause ?? "";
  shellPart("unsaved-advice").textContent = why?.advice ?? "";
  shellPart("save-again").hidden = why === NEWER;
}

/** The table fills the window, and has to leave the bar its room. */
function measureWarning() {
  const bar = shellPart("unsaved");
  const measure = () => document.body.style.setProperty("--unsaved", `${bar.offsetHeight}px`);
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(bar);
}
