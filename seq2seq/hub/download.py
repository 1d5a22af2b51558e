"""Fetching a checkpoint, with a time-out on every request and its size checked first.

`snapshot_download` has no time-out on its first request and retries a broken transfer for
minutes, so the files are streamed here, through the Hub client's own session.
"""

import re
import shutil
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import huggingface_hub as hub
from huggingface_hub.errors import EntryNotFoundError
from huggingface_hub.utils import build_hf_headers, hf_raise_for_status
from rich.console import Console
from rich.progress import DownloadColumn, Progress

from seq2seq.checkpoint import folder as checkpoint
from seq2seq.checkpoint.files import write_whole
from seq2seq.errors import HubError
from seq2seq.hub.failures import UNREACHABLE, plain_errors
from seq2seq.hub.names import parse_id
from seq2seq.limits import MAX_PAGE_CHECKPOINT_BYTES

TIMEOUT_SECONDS = 5.0
_SMALL_FILE_BYTES = {
    checkpoint.CONFIG: 250_000,
    checkpoint.CARD: 250_000,
    checkpoint.METRICS: 2_000_000,
    checkpoint.TOKENIZER: 20_000_000,
}
_COMMIT = re.compile(r"[0-9a-f]{40}")

OnProgress = Callable[[int, int], None]  # bytes so far, bytes in all


@dataclass(frozen=True)
class Access:
    """Each has a cache of its own, or a visitor could read what the host's token fetched."""

    cache_name: str
    token: bool | None
    max_bytes: float = float("inf")
    max_cache_bytes: float = float("inf")
    max_seconds: float = float("inf")

    @property
    def cache(self) -> Path:
        return hub.cached_assets_path("seq2seq-lens", self.cache_name, "models")


HOST = Access("host", token=None)
VISITOR = Access("visitors", False, MAX_PAGE_CHECKPOINT_BYTES, 500_000_000, max_seconds=120)


def fetch_with_bar(name: str) -> Path:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), DownloadColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Downloading", total=None)
        return fetch(name, HOST, lambda done, total: bar.update(task, completed=done, total=total))


def fetch(name: str, access: Access, on_progress: OnProgress) -> Path:
    """The folder of `user/repo[@revision]`: the last one fetched, if the Hub is down."""
    repo, revision = parse_id(name)
    with plain_errors(repo):
        home = access.cache / repo.replace("/", "--")
        pointer = home / f"revision-{quote(revision, safe='')}"
        known = pointer.read_text(encoding="ascii") if pointer.exists() else None
    try:
        with plain_errors(repo):
            pinned = _COMMIT.fullmatch(revision) and (home / revision).is_dir()
            commit = revision if pinned else _resolve(repo, revision, access)
            if not (home / commit).is_dir():
                _download(repo, commit, home / commit, access, on_progress)
            if commit != known:
                write_whole(home, {pointer.name: commit.encode()})
            home.touch()  # marks it as recently used
            _prune(access, keep=home / commit)
    except HubError as error:
        if error.kind != UNREACHABLE or not known or not (home / known).is_dir():
            raise
        commit = known
    return home / commit


def _resolve(repo: str, revision: str, access: Access) -> str:
    info = hub.model_info(repo, revision=revision, timeout=TIMEOUT_SECONDS, token=access.token)
    if not info.sha or not _COMMIT.fullmatch(info.sha):
        raise ValueError("not a commit")
    return info.sha


def _download(
    repo: str, commit: str, folder: Path, access: Access, on_progress: OnProgress
) -> None:
    deadline = time.monotonic() + access.max_seconds
    with tempfile.TemporaryDirectory(dir=access.cache.parent) as scratch:
        staged = Path(scratch) / commit
        staged.mkdir()
        sizes: dict[str, int] = {}

        def get(name: str, report: Callable[[int], None]) -> None:
            url = hub.hf_hub_url(repo, name, revision=commit)
            _stream(url, staged / name, sizes[name], access, deadline, report)

        for name in checkpoint.FILES:  # the config is first, and says most about a wrong model
            size = _size(repo, commit, name, access)
            if size is not None:
                sizes[name] = size
            if name == checkpoint.CONFIG:
                get(name, lambda done: None)
                architecture = checkpoint.read_config(staged / name).architecture
                _check_size(repo, 2 * architecture.count_parameters(), access.max_bytes)
        total = sum(sizes.values())
        _check_size(repo, total, access.max_bytes)
        before = sizes[checkpoint.CONFIG]
        for name in list(sizes)[1:]:
            get(name, lambda done, before=before: on_progress(before + done, total))  # type: ignore[misc]
            before += sizes[name]
        checkpoint.load(staged)  # only a checkpoint that opens enters the cache
        folder.parent.mkdir(exist_ok=True)
        if not folder.exists():  # another process may have been quicker
            staged.rename(folder)


def _size(repo: str, commit: str, name: str, access: Access) -> int | None:
    url = hub.hf_hub_url(repo, name, revision=commit)
    try:
        size = hub.get_hf_file_metadata(url, token=access.token, timeout=TIMEOUT_SECONDS).size
    except EntryNotFoundError as error:
        if name in checkpoint.REQUIRED_FILES:
            raise HubError(f"{repo} is another kind of model: it has no {name}.") from error
        return None
    if size is None:
        raise ValueError("no size")
    _check_size(f"{name} in {repo}", size, _SMALL_FILE_BYTES.get(name, access.max_bytes))
    return size


def _check_size(what: str, size: int, limit: float) -> None:
    if size > limit:
        raise HubError(
            f"{what} takes {size / 1e6:,.1f} MB; the limit is {limit / 1e6:g} MB.", "limit"
        )


def _stream(
    url: str, path: Path, size: int, access: Access, deadline: float, report: Callable[[int], None]
) -> None:
    headers = build_hf_headers(token=access.token)
    request = hub.get_session().stream(
        "GET", url, headers=headers, timeout=TIMEOUT_SECONDS, follow_redirects=True
    )
    with request as response, path.open("wb") as file:
        hf_raise_for_status(response)
        for chunk in response.iter_bytes():
            file.write(chunk)
            if file.tell() > size:
                break
            if time.monotonic() > deadline:
                raise HubError(f"The download took over {access.max_seconds:g} s.", UNREACHABLE)
            report(file.tell())
        if file.tell() != size:
            raise HubError(f"{path.name} did not arrive at its stated size.", UNREACHABLE)


def _prune(access: Access, keep: Path) -> None:
    """Deletes the least recently used checkpoints until the cache is within its limit."""
    folders = [path for path in access.cache.glob("*/*") if path.is_dir() and path != keep]
    folders.sort(key=lambda path: (path.parent.stat().st_mtime, path.stat().st_mtime), reverse=True)
    used = 0
    for folder in (keep, *folders):
        used += sum(file.stat().st_size for file in folder.iterdir())
        if used > access.max_cache_bytes and folder != keep:
            shutil.rmtree(folder)
