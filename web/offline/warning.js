// The bar that stays up for as long as play is not being saved.

/**
 * @param {string} why Empty to take the bar down.
 * @param {() => void} [tryAgain]
 */
function warn(why, tryAgain) {
  const bar = /** @type {HTMLElement} */ (document.getElementById("unsaved"));
  const again = /** @type {HTMLElement} */ (document.getElementById("save-again"));
  bar.hidden = !why;
  bar.querySelector("span")?.replaceChildren(why);
  again.hidden = !tryAgain;
  again.onclick = tryAgain ?? null;
  // The table fills the window, and has to leave the bar its room.
  const measure = () => document.body.style.setProperty("--unsaved", `${bar.offsetHeight}px`);
  onresize = measure;
  measure();
}
