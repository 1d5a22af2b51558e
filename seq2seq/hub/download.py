"""Fetching a checkpoint. The Hub's client does the transfers and keeps the cache.

`snapshot_download` is not used: it has no time-out on its first request, and it cannot look at
the config before it fetches the weights.
"""

import io
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import huggingface_hub as hub
from huggingface_hub import constants
from huggingface_hub.errors import RemoteEntryNotFoundError
from tqdm import tqdm

from seq2seq.checkpoint import folder as checkpoint
from seq2seq.checkpoint.config import Config
from seq2seq.errors import HubError
from seq2seq.hub.failures import (
    BAD_TOKEN,
    FAILING,
    FORBIDDEN,
    MISSING,
    QUOTA,
    UNREACHABLE,
    plain_errors,
)
from seq2seq.hub.names import parse_id

RETRY_SECONDS = (0.5, 2.0)  # the client retries a broken transfer, but not a server's error
_NOT_THE_MODELS_FAULT = (UNREACHABLE, FAILING, BAD_TOKEN, QUOTA, FORBIDDEN)

# A huge time-out is how people say "none", but the client crashes on one of over 24 days.
_LONGEST_TIMEOUT_SECONDS = 2_000_000
constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _LONGEST_TIMEOUT_SECONDS)
constants.HF_HUB_DOWNLOAD_TIMEOUT = min(constants.HF_HUB_DOWNLOAD_TIMEOUT, _LONGEST_TIMEOUT_SECONDS)

OnProgress = Callable[[int, int], None]  # bytes so far, bytes in all


@dataclass(frozen=True)
class Access:
    """Who is fetching. The defaults are the user's own token and cache, with no limits."""

    token: bool | None = None
    cache: Path | None = None
    # Each may raise, to stop the download before the weights are fetched.
    check_sizes: Callable[[dict[str, int]], None] = lambda sizes: None
    check_config: Callable[[Config], None] = lambda config: None
    on_progress: OnProgress | None = None  # None shows the client's own bars


def fetch(name: str, access: Access | None = None) -> Path:
    """The folder of `user/repo[@revision]`: the last one fetched, if the Hub will not serve it."""
    repo, asked = parse_id(name)
    revision, access = asked or "main", access or Access()
    with plain_errors(repo):
        cached = _cached(repo, revision, access)
    if cached and cached.name == revision:  # a commit never changes
        return cached
    try:
        return _fetch_patiently(repo, revision, access, () if cached else RETRY_SECONDS)
    except HubError as error:
        if not cached or error.kind not in _NOT_THE_MODELS_FAULT:
            raise
        if access.on_progress is None and not constants.is_offline_mode():
            logging.getLogger(__name__).warning("%s Using the copy fetched earlier.", error)
        return cached


def _cached(repo: str, revision: str, access: Access) -> Path | None:
    found = [
        hub.try_to_load_from_cache(repo, name, access.cache, revision)
        for name in checkpoint.REQUIRED_FILES
    ]
    return Path(str(found[0])).parent if all(isinstance(path, str) for path in found) else None


def _fetch_patiently(repo: str, revision: str, access: Access, pauses: tuple[float, ...]) -> Path:
    try:
        with plain_errors(repo):
            return _download(repo, revision, access)
    except HubError as error:
        if error.kind == FAILING and pauses:
            time.sleep(pauses[0])
            return _fetch_patiently(repo, revision, access, pauses[1:])
        if error.kind != BAD_TOKEN or access.token is False:
            raise
        try:  # a public model needs no token
            return _fetch_patiently(repo, revision, replace(access, token=False), pauses)
        except HubError as second:
            raise (error if second.kind in (MISSING, "hub_gated") else second) from None


def _download(repo: str, revision: str, access: Access) -> Path:
    timeout = constants.HF_HUB_ETAG_TIMEOUT
    commit = hub.model_info(repo, revision=revision, timeout=timeout, token=access.token).sha
    if not commit or not constants.REGEX_COMMIT_OID.fullmatch(commit):
        raise ValueError("not a commit")

    def get(name: str, **options: Any) -> Any:
        return hub.hf_hub_download(
            repo, name, revision=commit, cache_dir=access.cache, token=access.token, **options
        )

    sizes = {}
    for name in checkpoint.FILES:
        try:
            sizes[name] = get(name, dry_run=True).file_size
        except RemoteEntryNotFoundError as error:
            if name in checkpoint.REQUIRED_FILES:
                raise HubError(f"{repo} is another kind of model: it has no {name}.") from error
    access.check_sizes(sizes)
    bar = access.on_progress and _reporting_bar(access.on_progress, sum(sizes.values()))
    config = Path(get(checkpoint.CONFIG, tqdm_class=bar))
    access.check_config(checkpoint.read_config(config))
    for name in sorted(sizes, key=sizes.__getitem__):
        get(name, tqdm_class=bar)
    if revision != commit:  # only now, so that a broken download leaves the last one in use
        reference = config.parents[2] / "refs" / revision
        reference.parent.mkdir(parents=True, exist_ok=True)
        if not reference.exists() or reference.read_bytes() != commit.encode():
            reference.write_bytes(commit.encode())
    return config.parent


def _reporting_bar(on_progress: OnProgress, total: int) -> type[tqdm]:
    """The client reports to a bar for each file. These bars draw nothing, and add up."""
    done = 0

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(total=options.get("total"), file=io.StringIO())

        def update_transfer(self, count: int) -> None:
            nonlocal done
            done += count
            on_progress(min(done, total), total)

        def set_transfer_postfix_str(self, speed: str, refresh: bool) -> None:
            """The client calls this on any bar that has `update_transfer`."""

    return Bar
