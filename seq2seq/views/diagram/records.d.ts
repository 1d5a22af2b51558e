// What the diagram draws, as JSON. Each mirrors the Python class of its name.

import type { Alternative, Problem } from "../common/records.js";

export type Side = "encoder" | "decoder";
export type Cell = "gru" | "lstm" | "rnn";

/** A few units of one state, in hundredths. */
export type Sample = number[];

export interface Target {
  label: string;
  loss: number;
  weight: number;
}

export interface Column {
  input: string;
  output: Alternative;
  likeliest: Alternative[];
  attention: number[] | null;
  changed: boolean;
  target: Target | null;
}

export interface Unrolled {
  cell: Cell;
  embed_size: number;
  encoder_hiddens: number;
  num_hiddens: number;
  bidirectional: boolean;
  additive: boolean;
  reversed: boolean;
  drifting: boolean;
  source: string[];
  valid_len: number;
  encoder: Sample[][];
  state: Sample[];
  bridged: Sample[] | null;
  decoder: Sample[][];
  columns: Column[];
  loss: number | null;
}

export interface Edits {
  hidden: number[];
  pointed: [step: number, source: number] | null;
  wrong: [step: number, token_id: number] | null;
}

export interface CellPlace {
  side: Side;
  layer: number;
  step: number;
  backward: boolean;
}

export interface OpenCell {
  place: CellPlace;
  kind: Cell;
  bidirectional: boolean;
  token: string;
  input_size: number;
  units: number;
  vectors: Record<string, number[]>;
}

export interface Axis {
  name: string;
  size: number;
}

export interface NamedCall {
  stage: string;
  name: string;
  arguments: string;
  line: number;
  inputs: Axis[][];
  outputs: Axis[][];
}

export interface Listing {
  name: string;
  first_line: number;
  lines: string[];
}

export interface Walkthrough {
  listings: Record<string, Listing>;
  calls: NamedCall[];
}

export interface WorkedBleu {
  prediction: string[];
  label: string[];
  brevity_penalty: number;
  precisions: { n: number; matched: boolean[]; value: number; factor: number }[];
  score: number;
}

export interface DiagramAnswer {
  figure: Unrolled;
  edits: Edits;
  text: string;
  reference: string;
  cell: OpenCell | null;
  code: Walkthrough | null;
  bleu: WorkedBleu | null;
  refused?: Problem | null;
}

export interface RecordedMode {
  plain: DiagramAnswer;
  mistaken: DiagramAnswer;
}

export interface RecordedDiagram {
  predicting: RecordedMode;
  training: RecordedMode;
  book: Walkthrough;
  bleu: WorkedBleu[];
}
