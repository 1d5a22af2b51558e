// Each mirrors the class of its name in seq2seq/playground/.

export type Value = string | number | boolean | null;

export interface Frame {
  step: number;
  reported_loss: number;
  real_loss: number;
  score: number;
  translations: string[];
}

export interface Sample {
  source: string;
  target: string;
  held_out: boolean;
}

export interface RunRecord {
  name: string;
  value: Value;
  parameters: number;
  frames: Frame[];
}

export interface Experiment {
  exercise: string | null;
  task: string;
  metric: "exact" | "chrf";
  setting: string;
  steps: number;
  left_out: number;
  samples: Sample[];
  runs: RunRecord[];
}

export interface Exercise {
  task: string;
  setting: string;
  value: Value;
  shared: Record<string, Value>;
}

export interface Catalogue {
  tasks: string[];
  knobs: Record<string, [initial: Value, choices: Value[]]>;
  exercises: Record<string, Exercise>;
}
