"""Importing a model trained in the notebook of *Dive into Deep Learning*.

Weights do not say what a net's code does with them. So the net is run on a few sentences, and the
checkpoint gets the rules under which it gives the same logits.
"""

import copy
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import torch
from pydantic import ValidationError
from torch import Tensor, nn

from seq2seq import limits
from seq2seq.checkpoint.config import (
    Architecture,
    BookRules,
    Config,
    Example,
    TextRules,
    first_problem,
)
from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.decoding.forcing import teacher_force
from seq2seq.errors import InputError
from seq2seq.model.cells import Cell
from seq2seq.text.book import reader_for
from seq2seq.text.codec import WORD_LISTS, TextCodec
from seq2seq.text.padding import pad, shift_right
from seq2seq.text.tokenizers import SPECIAL_TOKENS

_TOLERANCE = 1e-3  # of a logit
_TRIAL_STEPS = 12  # over many more, a GRU can blow a rounding error up past any tolerance
_CELLS: dict[float, Cell] = {1: "rnn", 3: "gru", 4: "lstm"}  # by weight_hh's rows for each unit


@dataclass(frozen=True)
class _Trial:
    """A made-up pair of sentences, and the net's logits for it: each (1, steps, vocab)."""

    source: list[int]
    labels: Tensor
    training: Tensor  # from one call on the whole target
    predicting: Tensor  # from one call a step


def import_book_model(
    net: nn.Module,
    src_vocab: Any,
    tgt_vocab: Any,
    num_steps: int,
    examples: Sequence[tuple[str, str]],
) -> Checkpoint:
    """A checkpoint with the net's own logits; InputError if there is none. `net` is not changed."""
    if not isinstance(net, nn.Module):
        raise InputError(f"net must be the trained nn.Module, not a {type(net).__name__}.")
    limits.check_range("num_steps", num_steps, 1, limits.MAX_SENTENCE_TOKENS)
    words = {
        "source": _words(src_vocab, "src_vocab", ("<pad>", "<unk>", "<eos>")),
        "target": _words(tgt_vocab, "tgt_vocab", SPECIAL_TOKENS),
    }
    weights = {  # the English edition wraps its encoder's GRU in a module of its own
        name.replace(".rnn.rnn.", ".rnn."): weight.detach().cpu()
        for name, weight in net.named_parameters()
    }
    try:
        config = Config(
            architecture=_architecture(weights, len(words["source"]), len(words["target"])),
            text=TextRules(tokenizer="words"),
            examples=tuple(Example(source=source, target=target) for source, target in examples),
        )
    except ValidationError as error:
        raise InputError(f"This model cannot be saved ({first_problem(error)}).") from error
    _check_weights(weights, config.architecture)
    model = config.build_from(weights)
    checkpoint = Checkpoint(config, model, TextCodec(config, WORD_LISTS.dump_json(words)))
    return _with_the_nets_rules(checkpoint, net, num_steps)


def _words(vocab: Any, name: str, needed: Sequence[str]) -> list[str]:
    words = list(getattr(vocab, "idx_to_token", ()))
    if not set(needed) <= set(words):
        raise InputError(f"{name}.idx_to_token must list {', '.join(needed)}.")
    return words


def _refusal(reason: str) -> InputError:
    return InputError(
        f"net is not one of the book's encoder-decoders for these two vocabularies: {reason}."
    )


def _architecture(weights: Mapping[str, Tensor], sources: int, targets: int) -> Architecture:
    for name in (
        "encoder.embedding.weight",
        "encoder.rnn.weight_hh_l0",
        "decoder.rnn.weight_hh_l0",
    ):
        if name not in weights:
            raise _refusal(f"it has no {name}")
    encoder, decoder = weights["encoder.rnn.weight_hh_l0"], weights["decoder.rnn.weight_hh_l0"]
    cell, decoders_cell = (_CELLS.get(len(half) / half.shape[1]) for half in (encoder, decoder))
    if cell is None or cell != decoders_cell:
        raise _refusal("its two halves are not both GRUs, both LSTMs or both plain RNNs")

    def layers(half: str) -> int:
        return sum(f"{half}.rnn.weight_hh_l{index}" in weights for index in range(len(weights)))

    bidirectional = "encoder.rnn.weight_hh_l0_reverse" in weights
    encoder_units = encoder.shape[1] * (2 if bidirectional else 1)
    is_additive = "decoder.attention.w_v.weight" in weights
    return Architecture(
        cell=cell,
        embed_size=weights["encoder.embedding.weight"].shape[1],
        num_hiddens=decoder.shape[1],
        encoder_hiddens=None if encoder_units == decoder.shape[1] else encoder_units,
        encoder_layers=layers("encoder"),
        decoder_layers=layers("decoder"),
        bidirectional=bidirectional,
        attention="additive" if is_additive else "decoder.attention.key.weight" in weights,
        output_layer="mlp" if "decoder.mlp.weight" in weights else "linear",
        tied_embeddings="decoder.embedding.weight" not in weights and sources == targets,
        source_vocab_size=sources,
        target_vocab_size=targets,
    )


def _check_weights(weights: Mapping[str, Tensor], architecture: Architecture) -> None:
    shapes = architecture.shapes()
    for name, weight in weights.items():
        if name not in shapes:
            raise _refusal(f"a checkpoint has no place for its {name}")
        if weight.shape != shapes[name]:
            raise _refusal(f"its {name} is {tuple(weight.shape)}, not {shapes[name]}")
        if not weight.isfinite().all():
            raise InputError(f"net's {name} holds NaN or infinity: its training has diverged.")
    if missing := sorted(shapes.keys() - weights.keys()):
        raise _refusal(f"it has no {missing[0]}")


@torch.no_grad()
def _with_the_nets_rules(checkpoint: Checkpoint, net: nn.Module, num_steps: int) -> Checkpoint:
    try:
        trials = list(_run_net(_copy_of(net), checkpoint.codec, num_steps))
    except Exception as error:  # the notebook's own code may raise anything
        raise _refusal(f"it cannot be called as the book calls it ({error!r})") from error
    found = []
    can_drift = checkpoint.config.architecture.attention != "additive"  # it keeps no context
    for masks_source, drifting in product((False, True), {can_drift, False}):
        rules = BookRules(num_steps=num_steps, masks_source=masks_source, drifting=drifting)
        config = checkpoint.config.model_copy(update={"book": rules})
        model = config.build_from(checkpoint.model.state_dict())
        candidate = replace(checkpoint, config=config, model=model)
        found.append((max(_largest_gap(candidate, trial) for trial in trials), candidate))
    gap, best = min(found, key=lambda pair: pair[0])
    if gap > _TOLERANCE:
        raise _refusal(
            f"it has the right weights, but its code does something else with them, "
            f"so a checkpoint's logits would differ from its own by up to {gap:.2g}"
        )
    return best


def _copy_of(net: nn.Module) -> nn.Module:
    """On the CPU, ready to predict. What its modules merely hold is shared, not copied.

    That may be a plot, a trainer, or the last attention weights, which torch refuses to copy.
    """
    torchs_own = vars(nn.Module())
    held = {
        id(value): value
        for module in net.modules()
        for name, value in vars(module).items()
        if name not in torchs_own and not isinstance(module, nn.RNNBase)
    }
    return copy.deepcopy(net, held).cpu().float().eval()


def _run_net(net: Any, codec: TextCodec, num_steps: int) -> Iterator[_Trial]:
    """Calls the net as `train_seq2seq` and `predict_seq2seq` do, with and without padding."""
    generator = torch.Generator().manual_seed(0)
    for length in (0, 1, num_steps // 2, num_steps):
        source = torch.randint(len(codec.source.tokens), (length,), generator=generator).tolist()
        source.append(codec.source.eos_id)
        size = (1, min(num_steps, _TRIAL_STEPS))
        labels = torch.randint(len(codec.target.tokens), size, generator=generator)
        X, valid_len = pad([source], codec.source.pad_id, num_steps)
        decoder_input = shift_right(labels, codec.target.bos_id)
        result = net(X, decoder_input, valid_len)  # the English edition's gives only the logits
        training = result if isinstance(result, Tensor) else result[0]
        state, steps = net.decoder.init_state(net.encoder(X, valid_len), valid_len), []
        for token in decoder_input.split(1, dim=1):
            logits, state = net.decoder(token, state)
            steps.append(logits)
        yield _Trial(source, labels, training, torch.cat(steps, dim=1))


def _largest_gap(checkpoint: Checkpoint, trial: _Trial) -> float:
    """Between the net's logits and the checkpoint's, read as a Translator reads it."""
    model, reader = checkpoint.model, reader_for(checkpoint.config, checkpoint.codec)
    state, gaps = model.encode(*reader.batch([trial.source])), []
    for expected, drifting in ((trial.training, False), (trial.predicting, reader.drifting)):
        start = replace(state, drifting=drifting)
        logits = teacher_force(
            model.decoder, start, trial.labels, reader.codec.target.bos_id
        ).logits
        if expected.shape != logits.shape:
            raise _refusal(f"its logits are {tuple(expected.shape)}, not {tuple(logits.shape)}")
        gaps.append((logits - expected).abs().nan_to_num(torch.inf).max().item())
    return max(gaps)
