// The records that several views draw, as JSON. Each mirrors the Python class of its name.

export interface Alternative {
  token: string;
  token_id: number;
  probability: number;
}

export interface Step extends Alternative {
  loss: number;
  span: [number, number];
  alternatives: Alternative[];
  attention: number[] | null;
  forced: boolean;
}

export interface Branch {
  token: string;
  step: number;
  parent: number | null;
  log_probability: number;
  score: number;
  fate: "chosen" | "kept" | "pruned";
}

export interface Note {
  kind: string;
  detail: string;
  message: string;
  is_warning: boolean;
}

export interface Trace {
  source: string;
  text: string;
  source_tokens: string[];
  steps: Step[];
  notes: Note[];
  tree: Branch[];
}

export interface LossRow {
  labels: string[];
  valid_len: number;
  weights: number[];
  unmasked_loss: number[];
  masked_loss: number[];
  gradient: number[] | null;
  loss_by_steps: number;
  loss_by_tokens: number;
  decoder_input: string[] | null;
  source: string[] | null;
  source_valid_len: number | null;
  source_weights: number[] | null;
  truncated: boolean;
}

export interface LossView {
  num_steps: number;
  rows: LossRow[];
}

/** A checkpoint's config.json, and its number of parameters. */
export interface Model {
  source_language: string | null;
  target_language: string | null;
  architecture: {
    embed_size: number;
    num_hiddens: number;
    encoder_layers: number;
    decoder_layers: number;
    bidirectional: boolean;
    attention: boolean | "additive";
    cell: "gru" | "lstm" | "rnn";
  };
  book: { num_steps: number; masks_source: boolean; drifting: boolean } | null;
  beam_size: number;
  examples: { source: string; target: string }[];
  parameters: number;
}

/** A Seq2SeqError. */
export interface Problem {
  error: string;
  kind?: string;
}
