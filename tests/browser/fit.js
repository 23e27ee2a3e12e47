// Lists the text that is cut short, spills from its box, or lies over other text. A name may end in an ellipsis.

/** In px. */
const SLACK = 1.5;
const root = document.querySelector("dialog[open]") ?? document.body;
const faults = new Set();
const drawn = [];

const called = (node) => `"${node.data.trim().slice(0, 30)}" in ${node.parentElement.closest("[id]").id}`;
const within = (box, frame) => ({
  left: Math.max(box.left, frame.left),
  right: Math.min(box.right, frame.right),
  top: Math.max(box.top, frame.top),
  bottom: Math.min(box.bottom, frame.bottom),
});
const isThere = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;
const lost = (box, kept) => ["left", "right", "top", "bottom"].filter((side) => Math.abs(box[side] - kept[side]) > SLACK);

/** What scrolls passes under a bar that sticks. */
const barOf = (element) =>
  element === root ? null : ["sticky", "fixed"].includes(getComputedStyle(element).position) ? element : barOf(element.parentElement);

/** What can be seen of one line of text, if anything. */
function visiblePart(node, line) {
  // A line's box is taller than its letters.
  let box = { left: line.left, right: line.right, top: line.top + line.height / 5, bottom: line.bottom - line.height / 5 };
  for (let holder = node.parentElement; holder !== document.body && isThere(box); holder = holder.parentElement) {
    if (holder instanceof SVGElement) continue;
    const style = getComputedStyle(holder);
    const frame = holder.getBoundingClientRect();
    const kept = within(box, frame);
    const sides = lost(box, kept);
    if (style.overflowX === "visible") {
      if (sides.length && holder.matches("button, .creature, .card, li")) faults.add(`${called(node)} spills from its box`);
      continue;
    }
    const elided = style.textOverflow === "ellipsis" && frame.width >= 3 * parseFloat(style.fontSize);
    const scrolled = style.overflowY === "auto" && sides.every((side) => side === "top" || side === "bottom");
    if (sides.length && !elided && !scrolled) faults.add(`${called(node)} is cut short`);
    box = kept;
  }
  if (isThere(box) && (box.left < -SLACK || box.right > innerWidth + SLACK)) faults.add(`${called(node)} is off the screen`);
  return isThere(box) ? [box] : [];
}

const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
for (let node = texts.nextNode(); node; node = texts.nextNode()) {
  const holder = node.parentElement;
  if (!node.data.trim() || !holder.checkVisibility() || holder.closest(".unseen, script, style, option")) continue;
  const range = new Range();
  range.selectNodeContents(node);
  const layer = barOf(holder);
  for (const box of [...range.getClientRects()].flatMap((line) => visiblePart(node, line))) {
    const under = drawn.find((other) => other.node !== node && other.layer === layer && isThere(within(box, other.box)));
    if (under) faults.add(`${called(node)} lies over ${called(under.node)}`);
    drawn.push({ node, box, layer });
  }
}

const pen = document.createElement("canvas").getContext("2d");
for (const field of root.querySelectorAll("input:placeholder-shown")) {
  const [box, hint] = [getComputedStyle(field), getComputedStyle(field, "::placeholder")];
  pen.font = `${hint.fontWeight} ${hint.fontSize} ${hint.fontFamily}`;
  const room = field.clientWidth - parseFloat(box.paddingLeft) - parseFloat(box.paddingRight);
  if (field.checkVisibility() && pen.measureText(field.placeholder).width > room + SLACK) faults.add(`the hint "${field.placeholder}" is cut short`);
}

window.misfits = [...faults];
