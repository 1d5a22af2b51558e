"""Which source token each output token needs: leave one out, and see what becomes unlikely."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from seq2seq.decoding.forcing import teacher_force
from seq2seq.decoding.trace import TokenIds, Trace
from seq2seq.fast import accelerate
from seq2seq.fast.cores import in_batches
from seq2seq.model.loss import MaskedSoftmaxCELoss
from seq2seq.translator import Translator
from seq2seq.views.notebook import Drawn

_POSITIONS_A_BATCH = 640  # bounds the logits held at once


@dataclass(frozen=True)
class Occlusion(Drawn):
    source_tokens: list[str]  # without <eos>, which is never left out
    target_tokens: list[str]
    loss_increase: list[list[float]]  # (target, source), in nats


def occlude(translator: Translator, trace: Trace | TokenIds, cores: int | None = None) -> Occlusion:
    """The token is removed rather than replaced, as the models have never read <unk>."""
    codec, ids, num_steps = translator.codec, list(trace.source_ids), len(trace.target_ids)

    @torch.inference_mode()
    def losses(rows: Sequence[Sequence[int]]) -> Sequence[Tensor]:
        labels = torch.tensor([trace.target_ids] * len(rows))
        decoder, bos_id = accelerate(translator.model).decoder, codec.target.bos_id
        logits = teacher_force(decoder, translator.encode(rows), labels, bos_id).logits
        valid_len = torch.full((len(rows),), num_steps)
        return MaskedSoftmaxCELoss().per_token(logits, labels, valid_len).unbind()

    sources = [ids, *(ids[:place] + ids[place + 1 :] for place in range(len(ids) - 1))]
    size = max(1, _POSITIONS_A_BATCH // num_steps)
    table = torch.stack(in_batches(losses, sources, size, cores))  # (1 + source, target)
    return Occlusion(
        source_tokens=[codec.source.tokens[index] for index in ids[:-1]],
        target_tokens=[codec.target.tokens[index] for index in trace.target_ids],
        loss_increase=(table[1:] - table[0]).T.tolist(),
    )
