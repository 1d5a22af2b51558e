"""A model's translations of millions of sentences, for another model to learn from."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.corpus.pairs import Pair
from seq2seq.model.encoder_decoder import EncoderDecoder
from seq2seq.text.tokenizers import Tokenizer
from seq2seq.training.batches import Batch, Examples
from seq2seq.training.workers import in_chunks

_BATCH_SENTENCES = 8192
_SUREST_SHARE = 0.85


def translate_many(teacher: Checkpoint, sources: Sequence[str]) -> list[Pair]:
    """Greedy translations, less the least sure of each length.

    The package's search keeps a Python object for each token, which would leave a GPU idle.
    """
    codec, device = teacher.codec, torch.device("cuda" if torch.cuda.is_available() else "cpu")
    examples = Examples([(text, "") for text in sources], codec, max_tokens=2**31)
    model, lengths = teacher.model.to(device), examples.lengths[:, 0]
    found: list[tuple[int, np.ndarray]] = []
    for length in np.unique(lengths[lengths <= teacher.config.text.max_source_tokens]):
        same = np.flatnonzero(lengths == length)
        for rows in np.array_split(same, -(-len(same) // _BATCH_SENTENCES)):
            tokens, scores = _greedy(model, examples.batch(rows, device), codec.target)
            surest = scores.argsort(descending=True)[: max(1, round(_SUREST_SHARE * len(rows)))]
            surest = surest[scores[surest].isfinite()]
            found += zip(
                rows[surest.cpu().numpy()].tolist(), tokens[surest].cpu().numpy(), strict=True
            )

    def write(chunk: Sequence[tuple[int, np.ndarray]]) -> list[str]:
        return [codec.write(ids[ids != codec.target.pad_id].tolist()) for _, ids in chunk]

    texts = (text for part in in_chunks(write, found) for text in part)
    return [(sources[row], text) for (row, _), text in zip(found, texts, strict=True)]


@torch.no_grad()
def _greedy(model: EncoderDecoder, batch: Batch, vocabulary: Tokenizer) -> tuple[Tensor, Tensor]:
    """Tokens (batch, steps), and each row's log-probability a token: -inf if it never ended."""
    source = batch.source
    tokens = source.new_full((len(source), 2 * source.shape[1] + 12), vocabulary.pad_id)
    totals = torch.zeros(len(source), device=source.device)
    live = torch.arange(len(source), device=source.device)
    last = torch.full_like(live, vocabulary.bos_id)
    with torch.autocast("cuda", enabled=source.is_cuda):
        state = model.encode(source)
        for step in range(tokens.shape[1]):
            logits, state = model.decoder(last[:, None], state)
            best, last = logits[:, 0].log_softmax(dim=1).max(dim=1)
            tokens[live, step] = last
            totals[live] += best
            going = (last != vocabulary.eos_id).nonzero()[:, 0]
            live, last, state = live[going], last[going], state.select(going)
            if not len(live):
                break
    totals[live] = -torch.inf
    return tokens, totals / (tokens != vocabulary.pad_id).sum(dim=1)
