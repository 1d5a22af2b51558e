"""Holding a model to its parent's predictions, so that it learns new things and forgets little."""

from copy import deepcopy

import torch
from torch import Tensor

from seq2seq.fast.backward import for_learning
from seq2seq.model.encoder_decoder import EncoderDecoder
from seq2seq.training.batches import Batch

_WEIGHT = 3  # against the loss on the pairs to learn


class Anchor:
    """`model` has its parent's weights as yet."""

    def __init__(self, model: EncoderDecoder) -> None:
        self.parent, self.model = _Predictor(deepcopy(model).eval()), _Predictor(model)

    def loss(self, batch: Batch) -> Tensor:
        """From the KL divergence for each real token. The labels only lead both models along."""
        with torch.no_grad():
            wanted = self.parent(batch)
        return _WEIGHT * torch.nn.functional.kl_div(
            self.model(batch), wanted, reduction="batchmean", log_target=True
        )


class _Predictor:
    def __init__(self, model: EncoderDecoder) -> None:
        on_cpu = model.decoder.dense.weight.is_cpu
        self.route = for_learning(model) if on_cpu else model
        self.dense = model.decoder.dense if on_cpu else torch.nn.Identity()

    def __call__(self, batch: Batch) -> Tensor:
        """Log-probabilities (real tokens, vocab)."""
        state = self.route.encode(batch.source, batch.source_valid_len)
        features, _ = self.route.decoder(batch.decoder_input, state)
        real = torch.arange(features.shape[1], device=features.device) < batch.valid_len[:, None]
        logits: Tensor = self.dense(features[real])
        return logits.log_softmax(dim=1)
