// Fitting a frame into the notebook program that shows it.

/** @param {Element} frame */
export function joinHost(frame) {
  // Each program names its themes differently, but all have light text on a dark one.
  const [, green] = getComputedStyle(frame).color.match(/[\d.]+/g) ?? [];
  document.body.classList.toggle("dark", Number(green) > 140);

  // VS Code scrolls a notebook by script, and does not hear the wheel inside a frame.
  addEventListener("wheel", (event) => {
    const isUsed = event.composedPath().some((part) => canScroll(part, event.deltaY));
    if (!isUsed) frame.dispatchEvent(new WheelEvent("wheel", event));
  });
}

/** @type {(part: EventTarget, distance: number) => boolean} */
function canScroll(part, distance) {
  if (!(part instanceof Element)) return false;
  const scrolls =
    part === document.scrollingElement || /auto|scroll/.test(getComputedStyle(part).overflowY);
  const below = part.scrollHeight - part.clientHeight - part.scrollTop;
  return scrolls && (distance < 0 ? part.scrollTop : below) > 1;
}
