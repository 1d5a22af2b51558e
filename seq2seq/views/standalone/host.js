/**
 * Each notebook program names its themes differently, but all have light text on a dark one.
 * @param {Element} frame
 */
export function isDarkAround(frame) {
  const [, green] = getComputedStyle(frame).color.match(/[\d.]+/g) ?? [];
  return Number(green) > 140;
}
