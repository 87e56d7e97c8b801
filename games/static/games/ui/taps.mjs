// @ts-check
// A double tap is one tap. Its second half would undo the first, or land on whatever came next.
// A control with `data-repeats`, such as a step of the replay, takes every tap.

const DOUBLE_MS = 350;
const DOUBLE_PIXELS = 32;

/** @param {Event} event */
function drop(event) {
  if (event.target instanceof Element && event.target.closest("[data-repeats]")) return;
  event.preventDefault();
  event.stopPropagation();
}

export function takeDoubleTapsAsOne() {
  /** @type {PointerEvent | undefined} */
  let last;
  let isSecond = false;
  const first = { capture: true };

  // A mouse counts its own clicks. A phone may not, or may start again on another element.
  /** @param {PointerEvent} event */
  function onDown(event) {
    isSecond =
      event.pointerType !== "mouse" &&
      last !== undefined &&
      event.timeStamp - last.timeStamp < DOUBLE_MS &&
      Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_PIXELS;
  }
  /** A key's click has no `detail`. @param {MouseEvent} event */
  function onClick(event) {
    if (event.detail > 1 || (event.detail && isSecond)) drop(event);
  }
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.repeat && event.key === "Enter" && event.target instanceof HTMLButtonElement) {
      drop(event);
    }
  }
  window.addEventListener("pointerdown", onDown, first);
  window.addEventListener("pointerup", (event) => (last = event), first);
  window.addEventListener("click", onClick, first);
  window.addEventListener("keydown", onKey, first);
}
