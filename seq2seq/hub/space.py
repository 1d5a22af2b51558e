"""Putting the page on a Space, with files that suit the hardware it will have."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import huggingface_hub as hub

from seq2seq.checkpoint.files import writing_to
from seq2seq.errors import HubError, InputError
from seq2seq.hub.failures import FORBIDDEN, plain_errors
from seq2seq.hub.names import repository_id
from seq2seq.hub.publish import Repository
from seq2seq.hub.staging import space_files, static_files

_FREE = "zerogpu"
_HARDWARE = {_FREE: hub.SpaceHardware.ZERO_A10G, "cpu": hub.SpaceHardware.CPU_BASIC}
_PLAN_ADVICE = {
    _FREE: "Without a paid plan, ZeroGPU needs a verified personal account that is over 30 days "
    "old, and such an account can have two ZeroGPU Spaces. --static is free for everyone.",
    "cpu": "A Gradio Space on a CPU needs a paid plan; --hardware zerogpu is the free route.",
}


def stage_space(folder: Path, space: str, model: str | None, hardware: str | None = None) -> None:
    """Writes the Space's files into an empty folder, and asks the Hub nothing about the Space."""
    _check_hardware(hardware)
    _stage(folder, space, lambda: space_files(model, zerogpu=hardware != "cpu"))


def stage_static(folder: Path, space: str, record: Callable[[], str]) -> None:
    _stage(folder, space, lambda: static_files(record()))


def deploy_space(
    space: str,
    model: str | None,
    hardware: str | None = None,
    private: bool = False,
    overwrite: bool = False,
) -> str:
    """Creates or updates the Space, and gives its address. By default it keeps its hardware."""
    _check_hardware(hardware)
    repository = _find(space, private, static=False)
    present = _present_hardware(repository.id) if repository.exists else None
    hardware = hardware or present or _FREE
    files = space_files(model, zerogpu=hardware == _FREE)
    repository.check(files, overwrite)
    with _advice_on_plans(repository.id, hardware):
        if not repository.exists:
            repository.create(
                space_sdk="gradio",
                space_hardware=_HARDWARE[hardware],
                space_variables=[{"key": "GRADIO_SSR_MODE", "value": "false"}],
            )
        elif hardware != present:
            hub.request_space_hardware(repository.id, _HARDWARE[hardware])
    return repository.upload(files)


def deploy_static(
    space: str, record: Callable[[], str], private: bool = False, overwrite: bool = False
) -> str:
    """`record` makes the page's HTML. That is slow, so the token and the name are checked first."""
    repository = _find(space, private, static=True)
    files = static_files(record())
    repository.check(files, overwrite)
    if not repository.exists:
        repository.create(space_sdk="static")
    return repository.upload(files)


def _find(space: str, private: bool, static: bool) -> Repository:
    repository = Repository.find(repository_id(space, "space"), "space", private)
    if repository.sdk and (repository.sdk == "static") != static:
        raise HubError(
            f"{repository.id} is a {repository.sdk} Space, so nothing was uploaded; "
            f"{'leave out' if static else 'add'} --static, or give another name."
        )
    return repository


def _stage(folder: Path, space: str, make_files: Callable[[], Mapping[str, bytes]]) -> None:
    repository_id(space, "space")
    with writing_to(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(f"{folder} is not an empty folder.")
        for path, content in make_files().items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)


def _check_hardware(hardware: str | None) -> None:
    if hardware is not None and hardware not in _HARDWARE:
        raise InputError(f"--hardware is {' or '.join(_HARDWARE)}, not {hardware!r}.")


def _present_hardware(space: str) -> str:
    """All hardware but ZeroGPU runs the files made for a CPU."""
    with plain_errors(space):
        runtime = hub.get_space_runtime(space)
    flavor = runtime.requested_hardware or runtime.hardware or ""
    return _FREE if flavor.startswith("zero") else "cpu"


@contextmanager
def _advice_on_plans(space: str, hardware: str) -> Iterator[None]:
    try:
        with plain_errors(space, writing=True):
            yield
    except HubError as error:
        if error.kind == FORBIDDEN:
            raise HubError(f"{error} {_PLAN_ADVICE[hardware]}", FORBIDDEN) from error
        raise
