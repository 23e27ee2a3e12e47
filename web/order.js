// Dragging the rows of the Initiative panel into order, with a mouse or a finger.

/**
 * Deals the numbers out again from the top. If they do not tell the rows apart, it counts down.
 * @param {Element} list
 */
function renumber(list) {
  const fields = [...list.querySelectorAll("input")];
  const typed = [...new Set(fields.map((field) => Number.parseInt(field.value)).filter(Number.isFinite))].sort((one, other) => other - one);
  fields.forEach((field, place) => (field.value = String(typed.length === fields.length ? typed[place] : fields.length - place)));
}

document.addEventListener("pointerdown", (event) => {
  const row = event.target instanceof Element && event.target.closest("[data-drag]")?.parentElement;
  const list = row && row.parentElement;
  if (!row || !list) return;
  const dragging = new AbortController();
  const { signal } = dragging;
  /** @param {PointerEvent} move */
  const follow = ({ clientY }) => {
    /** @param {Element} other */
    const isBelow = (other) => other !== row && other.getBoundingClientRect().top + other.clientHeight / 2 > clientY;
    const next = [...list.children].find(isBelow) ?? null;
    if (next === row.nextElementSibling) return;
    // The others are moved, since a finger loses its hold on a row that leaves the page.
    const others = [...list.children].filter((other) => other !== row);
    row.before(...others.splice(0, next ? others.indexOf(next) : others.length));
    row.after(...others);
    renumber(list);
  };
  row.classList.add("dragged");
  signal.addEventListener("abort", () => row.classList.remove("dragged"));
  addEventListener("pointermove", follow, { signal });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => dragging.abort(), { signal });
});
