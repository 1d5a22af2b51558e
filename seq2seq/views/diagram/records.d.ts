// What the diagram draws, as JSON. Each mirrors the Python class of its name.

import type { Alternative } from "../common/records.js";

export type Side = "encoder" | "decoder";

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
  cell: string;
  embed_size: number;
  num_hiddens: number;
  bidirectional: boolean;
  drifting: boolean;
  source: string[];
  valid_len: number;
  encoder: Sample[][];
  state: Sample[];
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
  token: string;
  input_size: number;
  units: number;
  input: number[];
  old: number[];
  reset: number[];
  update: number[];
  candidate: number[];
  new: number[];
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
