// One tap is one action, on what was on the screen.

/** @typedef {{ scene: string | undefined, revision: number, typed?: boolean }} Sight */

/** How soon, in ms, and how near, in px, a tap is the last one's bounce. */
const BOUNCE = { within: 450, near: 24 };

/** What the pointer came down on. The page may be brought up to date before it lifts. @type {Sight | undefined} */
let pressed;
let byTouch = false;
/** The last click, if it was on a control. @type {MouseEvent | undefined} */
let lastTap;
/** The revisions that this window's own commands have led through, with nobody else's between. */
let ownRun = { scene: "", from: 0, to: 0 };
let tapsWaiting = 0;

/** @returns {Sight} */
const onScreen = () => ({ scene: page()?.dataset.scene, revision: Number(page()?.dataset.revision) });

/**
 * What the user had before them for the event in hand.
 * @param {boolean} [mayTypeAhead]
 * @returns {Sight}
 */
const sight = (mayTypeAhead = false) => pressed ?? { ...onScreen(), typed: mayTypeAhead };

/**
 * The revision to send. Typing may run ahead of this window's own commands, but of nobody else's.
 * @param {Sight} seen
 */
function revisionFor({ scene, revision, typed }) {
  return typed && scene === ownRun.scene && revision >= ownRun.from && revision <= ownRun.to ? ownRun.to : revision;
}

/**
 * @param {string} scene
 * @param {number} from
 * @param {number} to
 */
function noteOwnCommand(scene, from, to) {
  ownRun = { scene, from: scene === ownRun.scene && from === ownRun.to ? ownRun.from : from, to };
}

/**
 * Does it now: a wait for the best plan is called off, or the tap would land long after it was meant.
 * @param {() => Promise<unknown>} action
 */
function tap(action) {
  tapsWaiting++;
  planning?.abort();
  enqueue(() => {
    tapsWaiting--;
    return action();
  });
}

/**
 * Whether a click is the second half of a double one. Safari does not count a finger's taps.
 * @param {MouseEvent} click
 */
function isBounce(click) {
  if (!lastTap || click.detail === 0) return false;
  const soon = click.timeStamp - lastTap.timeStamp < BOUNCE.within;
  const near = Math.hypot(click.clientX - lastTap.clientX, click.clientY - lastTap.clientY) < BOUNCE.near;
  return click.detail === 2 || (soon && near && (byTouch || click.detail > 2));
}

addEventListener("pointerdown", (event) => ([pressed, byTouch] = [onScreen(), event.pointerType === "touch"]), true);
addEventListener("keydown", () => (pressed = undefined), true);

// Captured, so that a bounce reaches nothing, not even what a closed panel has just uncovered.
addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element ? event.target.closest("button, a") : null;
    const question = control?.getAttribute("data-confirm");
    if (event.detail === 0) pressed = undefined;
    if (isBounce(event) || (question && !confirm(inOrder(question)))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      lastTap = control ? event : undefined;
    }
  },
  true,
);
