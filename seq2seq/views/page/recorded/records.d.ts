// What an exported file holds. It mirrors classroom/recording.py.

import type { LossView, Trace } from "../../common/records.js";
import type { RecordedDiagram } from "../../diagram/records.js";
import type { occlusionView } from "../../inside/occlusion.js";
import type { States } from "../../inside/states.js";
import type { MaskSteps } from "../../masks/grid.js";
import type { Padding } from "../../masks/padding.js";
import type { Experiment } from "../../train/records.js";

export interface Losses {
  masked: LossView;
  unmasked: LossView;
}

export interface RecordedSentence {
  typed: string;
  trace: Trace;
  diagram: RecordedDiagram;
  masks: LossView;
  losses: Losses[];
  paddings: Record<string, Padding>;
  states: Record<string, States>;
  occlusion: Parameters<typeof occlusionView>[0];
}

export interface RecordedModel {
  name: string;
  languages: (string | null)[];
  sentences: RecordedSentence[];
}

export interface Recording {
  models: RecordedModel[];
  exercises: Record<string, Experiment>;
  book: { grids: (MaskSteps & { values: (number | number[])[][] })[]; loss: Losses };
}
