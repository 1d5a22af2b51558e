"""Which source token each output token needs: leave one out, and see what becomes unlikely."""

from dataclasses import dataclass

import torch

from seq2seq.decoding.forcing import teacher_force
from seq2seq.decoding.trace import Trace
from seq2seq.model.loss import MaskedSoftmaxCELoss
from seq2seq.translator import Translator

_POSITIONS_A_BATCH = 512  # bounds the logits held at once


@dataclass(frozen=True)
class Occlusion:
    source_tokens: list[str]  # without <eos>, which is never left out
    target_tokens: list[str]
    loss_increase: list[list[float]]  # (target, source), in nats


@torch.inference_mode()
def occlude(translator: Translator, trace: Trace) -> Occlusion:
    """The token is removed rather than replaced, as the models have never read <unk>."""
    ids = trace.source_ids
    sources = [ids, *(ids[:place] + ids[place + 1 :] for place in range(len(ids) - 1))]
    num_steps = len(trace.steps)
    size = max(1, _POSITIONS_A_BATCH // num_steps)
    losses = []
    for start in range(0, len(sources), size):
        rows = sources[start : start + size]
        labels = torch.tensor([trace.target_ids] * len(rows))
        bos_id = translator.codec.target.bos_id
        logits = teacher_force(
            translator.model.decoder, translator.encode(rows), labels, bos_id
        ).logits
        valid_len = torch.full((len(rows),), num_steps)
        losses.append(MaskedSoftmaxCELoss().per_token(logits, labels, valid_len))
    table = torch.cat(losses)  # (1 + source, target)
    return Occlusion(
        source_tokens=list(trace.source_tokens[:-1]),
        target_tokens=[step.token for step in trace.steps],
        loss_increase=(table[1:] - table[0]).T.tolist(),
    )
