"""One optimisation step: teacher forcing, the masked loss, clipping, the update."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from seq2seq.fast.backward import dense_and_loss, for_learning
from seq2seq.model.encoder_decoder import Decoder, EncoderDecoder
from seq2seq.model.loss import MaskedSoftmaxCELoss
from seq2seq.model.masking import sequence_mask
from seq2seq.model.state import DecoderState
from seq2seq.training.adamw import AdamW
from seq2seq.training.anchor import Anchor
from seq2seq.training.batches import Batch
from seq2seq.training.device import half_precision
from seq2seq.training.muon import Muon
from seq2seq.training.settings import Settings

_COINS = 1  # sets teacher forcing's random numbers apart from the batch order's


class Learner:
    def __init__(
        self,
        model: EncoderDecoder,
        settings: Settings,
        device: torch.device,
        anchored: bool = False,
    ) -> None:
        self.model = model.to(device).train()
        self.anchor = Anchor(model) if anchored else None
        self.route = for_learning(model) if device.type == "cpu" else model
        self.settings = settings
        self.device = device
        self.loss = MaskedSoftmaxCELoss(label_smoothing=settings.label_smoothing)
        self.half = half_precision(device) if settings.precision == "auto" else None
        self.optimizers = _optimizers(model, settings, half=self.half is not None)
        self.scaler = torch.GradScaler(device.type, enabled=self.half == torch.float16)

    def step(
        self, batches: Sequence[Batch], number: int, anchors: Batch | None = None
    ) -> tuple[float, float]:
        """Gives the loss for each counted position, and for each real token. `number` is from 0."""
        tokens, masked = sum(batch.tokens for batch in batches), self.settings.mask_loss
        counted = tokens if masked else sum(batch.labels.numel() for batch in batches)
        coins = np.random.default_rng((self.settings.seed, number, _COINS))
        totals = torch.zeros(2, device=self.device)
        for batch in batches:
            with torch.autocast(self.device.type, self.half, enabled=self.half is not None):
                losses = self._losses(batch, coins)  # (batch, steps)
            total = losses.sum()
            self.scaler.scale(total / counted).backward()
            real = total if masked else sequence_mask(losses, batch.valid_len).sum()
            totals += torch.stack((total / counted, real / tokens)).detach()
        if self.anchor and anchors:
            with torch.autocast(self.device.type, self.half, enabled=self.half is not None):
                drift = self.anchor.loss(anchors)
            self.scaler.scale(drift).backward()
        for optimizer in self.optimizers:
            self.scaler.unscale_(optimizer)
        norm = torch.nn.utils.clip_grad_norm_(self.model.parameters(), self.settings.clip_norm)
        loss, token_loss = totals.tolist()  # now, so that a GPU updates as the next batch is made
        # Clipping spreads one NaN to every gradient, so all the optimizers step or none does.
        if norm.isfinite():
            for optimizer in self.optimizers:
                for group in optimizer.param_groups:
                    group["lr"] = optimizer.defaults["lr"] * rate_share(self.settings, number)
                optimizer.step()
        self.scaler.update()
        self.model.zero_grad()
        return loss, token_loss

    def _losses(self, batch: Batch, coins: np.random.Generator) -> Tensor:
        model = self.route
        state, inputs = model.encode(batch.source, batch.source_valid_len), batch.decoder_input
        if self.settings.teacher_forcing < 1:
            taught = torch.from_numpy(coins.random(inputs.shape) < self.settings.teacher_forcing)
            inputs = _with_own_predictions(
                self.model.decoder, state, inputs, taught.to(self.device)
            )
        everything = torch.full_like(batch.valid_len, inputs.shape[1])
        counted = batch.valid_len if self.settings.mask_loss else everything
        if model is self.model:
            return self.loss.per_token(model.decoder(inputs, state)[0], batch.labels, counted)
        features, _ = model.decoder(inputs, state)
        return dense_and_loss(self.model.decoder.dense, self.loss, features, batch.labels, counted)

    def state_dict(self) -> dict[str, Any]:
        return {
            "model": self.model.state_dict(),
            "optimizers": [optimizer.state_dict() for optimizer in self.optimizers],
            "scaler": self.scaler.state_dict(),
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.model.load_state_dict(state["model"])
        for optimizer, saved in zip(self.optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(saved)
        if state["scaler"]:
            self.scaler.load_state_dict(state["scaler"])


def _with_own_predictions(
    decoder: Decoder, state: DecoderState, inputs: Tensor, taught: Tensor
) -> Tensor:
    """`inputs` (batch, steps), with the decoder's own last choice wherever `taught` is False.

    No gradient passes through a choice, so the decoder can then learn from these in one call.
    """
    inputs = inputs.clone()
    with torch.no_grad():
        for step in range(1, inputs.shape[1]):
            logits, state = decoder(inputs[:, step - 1 : step], state)
            inputs[:, step] = inputs[:, step].where(taught[:, step], logits[:, 0].argmax(dim=1))
    torch.clear_autocast_cache()  # the weights that were cast here carry no gradient
    return inputs


def rate_share(settings: Settings, step: int) -> float:
    """Warm up, hold, then fall in a straight line."""
    warming = (step + 1) / (settings.warmup_steps + 1)
    falling = (settings.steps - step) / (settings.steps * settings.decay_share)
    return min(warming, 1, falling)


def _optimizers(model: EncoderDecoder, settings: Settings, half: bool) -> list[Any]:
    decay = settings.weight_decay
    named = list(model.named_parameters())
    vectors = [weight for _, weight in named if weight.dim() == 1]
    matrices = {name: weight for name, weight in named if weight.dim() == 2}
    optimizers: list[Muon | AdamW] = []
    if settings.muon_learning_rate:
        # Muon suits matrices that map vectors, not those with a row for each token.
        inner = [name for name in matrices if "embedding" not in name and "dense" not in name]
        weights = [matrices.pop(name) for name in inner]
        dtype = torch.bfloat16 if half else torch.float32  # fp16 has too little range for it
        optimizers.append(Muon(weights, settings.muon_learning_rate, decay, dtype))
    optimizers.append(AdamW(list(matrices.values()), settings.learning_rate, decay))
    return [*optimizers, AdamW(vectors, settings.learning_rate, weight_decay=0)]
