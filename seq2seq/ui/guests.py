"""Models that visitors name on the Hub. Their authors are strangers, so each part has a limit."""

import os
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from threading import Lock

import huggingface_hub as hub
import sentencepiece

from seq2seq import limits
from seq2seq.checkpoint import folder as checkpoint
from seq2seq.checkpoint.config import Config
from seq2seq.errors import HubError
from seq2seq.fast.packing import keep_unpacked
from seq2seq.hub.download import Access, OnProgress, fetch
from seq2seq.hub.failures import plain_errors
from seq2seq.translator import Translator
from seq2seq.ui.pricing import longest_token

MAX_CACHE_BYTES = 500_000_000
_MAX_CACHED_REVISIONS = 32
_SMALL_FILE_BYTES = {
    checkpoint.CONFIG: 250_000,
    checkpoint.CARD: 250_000,
    checkpoint.METRICS: 2_000_000,
    checkpoint.TOKENIZER: 4_000_000,
}
_MAX_HEADER_BYTES = 100_000  # the list of tensors in a weights file; 16 layers need a quarter
_MAX_NORMALIZER_BYTES = 100  # room for a name, and none for rules
_PRUNING = Lock()


def cache() -> Path:
    """Not the host's cache, or a visitor could read what the host's token had fetched."""
    return hub.cached_assets_path("seq2seq-lens", "visitors")


def download(name: str, on_progress: OnProgress) -> Path:
    access = Access(False, cache(), _check_sizes, _check_config, on_progress)
    try:
        folder = fetch(name, access)
        os.utime(folder)  # marks it as recently used
        return folder
    finally:
        with _PRUNING, plain_errors(name):
            _prune()


def load(folder: Path, make_room: Callable[[Config], None]) -> Translator:
    with (folder / checkpoint.WEIGHTS).open("rb") as weights:
        header_bytes = int.from_bytes(weights.read(8), "little")
    if header_bytes > _MAX_HEADER_BYTES:
        raise HubError(f"{checkpoint.WEIGHTS} is damaged, or is not this kind of model's.")
    make_room(checkpoint.read_config(folder / checkpoint.CONFIG))
    saved = checkpoint.load(folder)
    codec = saved.codec
    longest = max(longest_token(codec.source), longest_token(codec.target))
    _check("The model's longest token has", longest, limits.MAX_PAGE_TOKEN_BYTES, "bytes")
    if saved.config.text.tokenizer == "sentencepiece":
        normalizer = sentencepiece.SentencePieceNormalizer(model_proto=codec.serialized)
        if len(normalizer.serialized_normalizer_spec()) > _MAX_NORMALIZER_BYTES:
            # One such rule can turn each letter into megabytes.
            raise HubError("The page takes no tokenizer that rewrites text by its own rules.")
    keep_unpacked(saved.model)  # the quicker layout is a second copy of the weights
    return Translator(saved)


def _check_sizes(sizes: dict[str, int]) -> None:
    for name, limit in _SMALL_FILE_BYTES.items():
        _check_bytes(name, sizes.get(name, 0), limit)
    _check_bytes("The model", sum(sizes.values()), limits.MAX_PAGE_CHECKPOINT_BYTES)


def _check_config(config: Config) -> None:
    shape = config.architecture
    tokens = max(shape.source_vocab_size, shape.target_vocab_size)
    _check("The model's vocabulary has", tokens, limits.MAX_PAGE_VOCAB_SIZE, "tokens")
    _check_bytes("The model", 2 * shape.count_parameters(), limits.MAX_PAGE_CHECKPOINT_BYTES)


def _check_bytes(what: str, size: int, limit: int) -> None:
    _check(f"{what} takes", size / 1e6, limit / 1e6, "MB")


def _check(what: str, amount: float, limit: float, unit: str) -> None:
    if amount > limit:
        amount = round(amount, 2)
        raise HubError(f"{what} {amount:,.9g} {unit}; the limit is {limit:,.9g} {unit}.", "limit")


def _prune() -> None:
    """Deletes the least recently used revisions until the cache is within its limits."""
    held = hub.scan_cache_dir(cache())
    revisions = [revision for repo in held.repos for revision in repo.revisions]
    revisions.sort(key=lambda revision: revision.snapshot_path.stat().st_mtime, reverse=True)
    used = accumulate(revision.size_on_disk for revision in revisions)
    fitting = sum(size <= MAX_CACHE_BYTES for size in used)
    old = set(revisions[min(fitting, _MAX_CACHED_REVISIONS) :])
    for repo in held.repos:  # one by one, since a copy of a repository has the same commits
        commits = [revision.commit_hash for revision in old & repo.revisions]
        replace(held, repos=frozenset([repo])).delete_revisions(*commits).execute()
