"""Staging and uploading a Space that serves the page."""

import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

import huggingface_hub as hub

from seq2seq.checkpoint import folder as checkpoint
from seq2seq.checkpoint.card import front_matter
from seq2seq.checkpoint.locate import (
    BUNDLED,
    PACKAGE,
    PROJECT_FILES,
    bundled_names,
    local_folder,
    locate,
)
from seq2seq.errors import HubError, InputError
from seq2seq.hub.failures import plain_errors
from seq2seq.hub.names import parse_id, repository_id
from seq2seq.hub.publish import logged_in_api, refuse_if_public

_SOURCE_SUFFIXES = (".py", ".js", ".css", ".json", ".svg")
_PYTHON = "3.12.12"  # one of the two that ZeroGPU runs
_HARDWARE = {"zerogpu": hub.SpaceHardware.ZERO_A10G, "cpu": hub.SpaceHardware.CPU_BASIC}
_TORCH = {
    "zerogpu": ["torch==2.11.0", "spaces"],  # the newest torch that ZeroGPU accepts
    "cpu": ["--extra-index-url https://download.pytorch.org/whl/cpu", "torch==2.13.0"],
}
_PLAN_ADVICE = {
    "zerogpu": "A free account can have two ZeroGPU Spaces: delete one, or use --hardware cpu "
    "with a paid plan.",
    "cpu": "A Gradio Space on a CPU needs a paid plan; --hardware zerogpu is the free route.",
}

_APP = """\
{first_import}import os

from seq2seq.ui.app import build, launch

demo = build(os.environ.get("SEQ2SEQ_MODEL") or {model!r})
{gpu_function}
if __name__ == "__main__":
    launch(demo)
"""
_GPU_FUNCTION = """

@spaces.GPU
def unused() -> None:
    \"\"\"ZeroGPU starts only an app that has a GPU function. The models run on the CPU.\"\"\"


with demo:
    gr.Button(visible=False).click(unused, api_visibility="private")
"""


def stage_space(folder: Path, space: str, model: str, hardware: str) -> None:
    """Writes everything that the Space needs, from an allow-list, into an empty folder."""
    repository_id(space)
    if hardware not in _HARDWARE:
        raise InputError(f"--hardware is {' or '.join(_HARDWARE)}, not {hardware!r}.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is not an empty folder.")
    checkpoint.load(locate(model))  # better to fail here than on the Space

    copies = {Path("LICENSE"): PROJECT_FILES / "LICENSE"}
    for path in PACKAGE.rglob("*"):
        if path.suffix in _SOURCE_SUFFIXES and BUNDLED not in path.parents:
            copies[path.relative_to(PACKAGE.parent)] = path
    models = {Path("checkpoints", name): BUNDLED / name for name in bundled_names()}
    own_folder = local_folder(model)
    if own_folder and model not in bundled_names():
        place = Path("models", own_folder.resolve().name)
        models[place], model = own_folder, place.as_posix()
    for place, source in models.items():
        copies |= {place / n: source / n for n in checkpoint.FILES if (source / n).exists()}

    zero = hardware == "zerogpu"
    written = {
        "README.md": _readme(None if own_folder else parse_id(model)[0]),
        "requirements.txt": _requirements(hardware),
        "app.py": _APP.format(
            first_import="import spaces  # before torch\nimport gradio as gr\n" if zero else "",
            model=model,
            gpu_function=_GPU_FUNCTION if zero else "",
        ),
    }
    try:
        for target, source in copies.items():
            (folder / target).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / target)
        for name, text in written.items():
            (folder / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from error


def deploy_space(space: str, model: str, hardware: str, private: bool = False) -> str:
    """Creates or updates the Space, and gives its address."""
    api = logged_in_api()
    with tempfile.TemporaryDirectory() as scratch:
        stage_space(Path(scratch), space, model, hardware)
        url = _create(api, space, hardware, private)
        with plain_errors(space, writing=True):
            refuse_if_public(api, space, "space", private)
            files = sorted(path for path in Path(scratch).rglob("*") if path.is_file())
            additions = [
                hub.CommitOperationAdd(p.relative_to(scratch).as_posix(), p) for p in files
            ]
            api.create_commit(
                space, additions, repo_type="space", commit_message="Deploy Seq2Seq Lens"
            )
    return url


def _create(api: hub.HfApi, space: str, hardware: str, private: bool) -> str:
    try:
        with plain_errors(space, writing=True):
            return api.create_repo(
                space,
                repo_type="space",
                space_sdk="gradio",
                space_hardware=_HARDWARE[hardware],
                space_variables=[{"key": "GRADIO_SSR_MODE", "value": "false"}],
                private=private,
                exist_ok=True,
            )
    except HubError as error:
        if error.kind == "hub_forbidden":
            raise HubError(f"{error} {_PLAN_ADVICE[hardware]}") from error
        raise


def _readme(hub_model: str | None) -> str:
    fields = {
        "title": "Seq2Seq Lens",
        "emoji": "🔍",
        "sdk": "gradio",
        "sdk_version": version("gradio"),
        "python_version": _PYTHON,
        "app_file": "app.py",
        "license": "mit",
        "short_description": "A GRU translator that shows its probabilities and masks",
        **({"models": [hub_model]} if hub_model else {}),
    }
    text = front_matter(fields).replace(_PYTHON, f'"{_PYTHON}"')
    return text + "Type a sentence and see how a GRU encoder-decoder translates it.\n"


def _requirements(hardware: str) -> str:
    lines = (PROJECT_FILES / "requirements.txt").read_text(encoding="utf-8").splitlines()
    return "\n".join([*_TORCH[hardware], *(r for r in lines if not r.startswith("torch")), ""])
