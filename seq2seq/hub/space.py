"""Putting the page on a Space, with files that suit the hardware it will have."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import huggingface_hub as hub

from seq2seq.errors import HubError, InputError
from seq2seq.hub.failures import FORBIDDEN, plain_errors
from seq2seq.hub.names import repository_id
from seq2seq.hub.publish import Repository
from seq2seq.hub.staging import space_files

_FREE = "zerogpu"
_HARDWARE = {_FREE: hub.SpaceHardware.ZERO_A10G, "cpu": hub.SpaceHardware.CPU_BASIC}
_PLAN_ADVICE = {
    _FREE: "Without a paid plan, ZeroGPU needs a verified personal account that is over 30 days "
    "old, and such an account can have two ZeroGPU Spaces.",
    "cpu": "A Gradio Space on a CPU needs a paid plan; --hardware zerogpu is the free route.",
}


def stage_space(folder: Path, space: str, model: str | None, hardware: str | None = None) -> None:
    """Writes the Space's files into an empty folder, and asks the Hub nothing about the Space."""
    repository_id(space, "space")
    _check_hardware(hardware)
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(f"{folder} is not an empty folder.")
        for path, content in space_files(model, zerogpu=hardware != "cpu").items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from error


def deploy_space(
    space: str,
    model: str | None,
    hardware: str | None = None,
    private: bool = False,
    overwrite: bool = False,
) -> str:
    """Creates or updates the Space, and gives its address. By default it keeps its hardware."""
    _check_hardware(hardware)
    repository = Repository.find(repository_id(space, "space"), "space", private)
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
