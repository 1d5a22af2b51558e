/** @param {number} share */
export const percent = (share, digits = 1) => `${(share * 100).toFixed(digits)}%`;

/**
 * Only an exact zero is written "0", so that it differs from a small number.
 * @param {number} value
 */
export const fixed = (value, digits = 2) => (value === 0 ? "0" : value.toFixed(digits));

/** @param {number[]} shape */
export const shapeText = (shape) => `(${shape.join(", ")})`;
