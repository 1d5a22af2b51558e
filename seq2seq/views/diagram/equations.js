// The book's equations for each kind of cell. In each, _{…} is a subscript.

/** @import { Cell } from "./records.js" */

/**
 * @typedef {object} Equations
 * @property {[vector: string, formula: string][]} rows
 * @property {string[]} gates the vectors that go from 0 to 1; the first decides what is kept
 * @property {(at: (vector: string) => string) => string[]} work one unit's arithmetic
 */

/** @type {(name: string, letter: string) => string} */
const gate = (name, letter) =>
  `${name}_{t} = σ(X_{t} W_{x${letter}} + H_{t−1} W_{h${letter}} + b_{${letter}})`;

/** @type {Equations["rows"]} */
const GIVEN = [
  ["input", "X_{t}"],
  ["old", "H_{t−1}"],
];

/** @type {Record<Cell, Equations>} */
export const EQUATIONS = {
  gru: {
    rows: [
      ...GIVEN,
      ["reset", gate("R", "r")],
      ["update", gate("Z", "z")],
      ["candidate", "H̃_{t} = tanh(X_{t} W_{xh} + (R_{t} ⊙ H_{t−1}) W_{hh} + b_{h})"],
      ["new", "H_{t} = Z_{t} ⊙ H_{t−1} + (1 − Z_{t}) ⊙ H̃_{t}"],
    ],
    gates: ["update", "reset"],
    work: (at) => [
      `${at("update")} × ${at("old")} + (1 − ${at("update")}) × ${at("candidate")} = ${at("new")}`,
    ],
  },
  lstm: {
    rows: [
      ...GIVEN,
      ["old_cell", "C_{t−1}"],
      ["input_gate", gate("I", "i")],
      ["forget", gate("F", "f")],
      ["output", gate("O", "o")],
      ["candidate", "C̃_{t} = tanh(X_{t} W_{xc} + H_{t−1} W_{hc} + b_{c})"],
      ["cell", "C_{t} = F_{t} ⊙ C_{t−1} + I_{t} ⊙ C̃_{t}"],
      ["new", "H_{t} = O_{t} ⊙ tanh(C_{t})"],
    ],
    gates: ["forget", "input_gate", "output"],
    work: (at) => [
      `${at("forget")} × ${at("old_cell")} + ${at("input_gate")} × ${at("candidate")} = ${at("cell")}`,
      `${at("output")} × tanh(${at("cell")}) = ${at("new")}`,
    ],
  },
  rnn: {
    rows: [...GIVEN, ["new", "H_{t} = tanh(X_{t} W_{xh} + H_{t−1} W_{hh} + b_{h})"]],
    gates: [],
    work: () => [],
  },
};
