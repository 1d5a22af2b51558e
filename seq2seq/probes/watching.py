"""One pass through the model, with every gate of both halves kept."""

from dataclasses import dataclass

import torch
from torch import Tensor

from seq2seq.decoding.forcing import Forced, teacher_force
from seq2seq.decoding.run import Rows, Run
from seq2seq.decoding.trace import TokenIds, Trace
from seq2seq.fast.route import accelerate, with_layers
from seq2seq.model.cells import hidden_and_cell
from seq2seq.model.state import DecoderState
from seq2seq.probes.recorder import GateRecorder
from seq2seq.probes.steering import Edits
from seq2seq.text.padding import pad, shift_right
from seq2seq.translator import Translator

SHOWN_PADS = 1


@dataclass(frozen=True)
class Encoded:
    source: Tensor  # (1, source)
    source_len: int
    encoder: GateRecorder
    state: Tensor  # (layers, hidden): the encoder's last
    start: DecoderState


@dataclass(frozen=True)
class Watched(Encoded):
    training: bool
    edits: Edits
    labels: Tensor  # (1, steps)
    valid_len: Tensor  # (1,), of the labels
    inputs: Tensor  # (1, steps)
    decoder: GateRecorder  # it may have gone on over padding
    forced: Forced


@torch.inference_mode()
def watch(
    translator: Translator,
    trace: Trace | TokenIds,
    training: bool = False,
    edits: Edits | None = None,
) -> Watched:
    """Runs the model once. In training, the trace's target is the reference, and is padded."""
    run = Watcher(translator, training, edits)
    num_steps = len(trace.target_ids) + (SHOWN_PADS if training else 0)
    run.force(run.encode([trace.source_ids]), [trace.target_ids], num_steps)
    return run.watched


class Watcher(Run):
    """A run of one sentence. Trace the sentence with it, and a diagram needs no pass of its own."""

    watched: Watched

    @torch.inference_mode()
    def __init__(
        self, translator: Translator, training: bool = False, edits: Edits | None = None
    ) -> None:
        super().__init__(accelerate(translator.model), translator.reader)
        self._layers, self._training, self._edits = translator.model, training, edits or Edits()

    def encode(self, rows: Rows) -> DecoderState:
        recorder = GateRecorder(self._layers.encoder.rnn)
        source, source_len = self.reader.batch(rows)
        if self.reader.masks_source:  # the recorder takes no packed batch
            source = source[:, : int(source_len)]
        outputs = with_layers(self.model.encoder, rnn=recorder)(source)
        start = self.model.decoder.init_state(outputs, source_len)
        start.drifting = self.reader.drifting and not self._training  # training is one call
        last = hidden_and_cell(outputs[1])[0][:, 0]
        self._encoded = Encoded(source, int(source_len), recorder, last, start)
        return start

    def force(self, state: DecoderState, targets: Rows, num_steps: int | None = None) -> Forced:
        recorder, vocabulary = GateRecorder(self._layers.decoder.rnn), self.reader.codec.target
        labels, valid_len = pad(targets, vocabulary.pad_id, num_steps)
        decoder = with_layers(self.model.decoder, rnn=recorder)
        allowed = self._edits.allowed(labels.shape[1], state)
        forced = teacher_force(decoder, state, labels, vocabulary.bos_id, allowed)
        shown = labels if self._training else labels[:, : int(valid_len)]
        self.watched = Watched(
            **vars(self._encoded),
            training=self._training,
            edits=self._edits,
            labels=shown,
            valid_len=valid_len,
            inputs=shift_right(shown, vocabulary.bos_id),
            decoder=recorder,
            forced=forced.unpadded(0, self._encoded.source.shape[1], shown.shape[1]),
        )
        return forced
