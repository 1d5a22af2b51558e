"""The files of a Space: one that serves the page, or a static one that holds an export."""

from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

from seq2seq.checkpoint import folder as checkpoint
from seq2seq.checkpoint.card import front_matter
from seq2seq.checkpoint.locate import BUNDLED, PACKAGE, PROJECT_FILES, bundled_names, local_folder
from seq2seq.hub.find import find_model
from seq2seq.hub.names import parse_id
from seq2seq.views.identity import TITLE

# The newest that ZeroGPU runs.
ZEROGPU_PYTHON = "3.12.12"
ZEROGPU_TORCH = "2.13.0"
_CPU_WHEELS = "--extra-index-url https://download.pytorch.org/whl/cpu"
_PACKAGE_SUFFIXES = (
    ".py",
    ".js",
    ".css",
    ".html",
    ".svg",
    ".png",
    ".json",
    ".yaml",
    ".txt",
    ".tsv",
)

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


def space_files(model: str | None, zerogpu: bool) -> dict[str, bytes]:
    """Everything that the Space needs, from an allow-list, by its path there."""
    copies = {Path("LICENSE"): PROJECT_FILES / "LICENSE"}
    for path in PACKAGE.rglob("*"):
        if path.suffix in _PACKAGE_SUFFIXES and BUNDLED not in path.parents:
            copies[path.relative_to(PACKAGE.parent)] = path
    models = {Path("checkpoints", name): BUNDLED / name for name in bundled_names()}
    hub_model = None
    if model and model not in bundled_names():
        folder = find_model(model)
        checkpoint.load(folder)  # better to fail here than on the Space
        if local_folder(model):
            place = Path("models", folder.resolve().name)
            models[place], model = folder, place.as_posix()
        else:
            hub_model, _ = parse_id(model)
    for place, source in models.items():
        copies |= {place / n: source / n for n in checkpoint.FILES if (source / n).exists()}

    written = {
        "README.md": _live_readme(hub_model, zerogpu),
        "requirements.txt": _requirements(zerogpu),
        "app.py": _APP.format(
            first_import="import spaces  # before torch\nimport gradio as gr\n" if zerogpu else "",
            model=model,
            gpu_function=_GPU_FUNCTION if zerogpu else "",
        ),
    }
    files = {target.as_posix(): source.read_bytes() for target, source in copies.items()}
    return files | {name: text.encode() for name, text in written.items()}


def static_files(html: str) -> dict[str, bytes]:
    fields = {"sdk": "static", "app_file": "index.html"}
    readme = _readme(fields, "See how a GRU translated these sentences. The answers are recorded.")
    return {"README.md": readme.encode(), "index.html": html.encode()}


def _live_readme(hub_model: str | None, zerogpu: bool) -> str:
    python = ZEROGPU_PYTHON if zerogpu else _project_file(".python-version").strip()
    fields = {
        "sdk": "gradio",
        "sdk_version": version("gradio"),
        "python_version": python,
        "app_file": "app.py",
        **({"models": [hub_model]} if hub_model else {}),
    }
    return _readme(fields, "Type a sentence and see how a GRU translates it.")


def _readme(own_fields: Mapping[str, object], text: str) -> str:
    fields = {
        "title": TITLE,
        "emoji": "🔍",
        **own_fields,
        "license": "mit",
        "short_description": "A GRU translator that shows its probabilities and masks",
    }
    return f"{front_matter(fields)}{text}\n"


def _requirements(zerogpu: bool) -> str:
    lines = _project_file("requirements.txt").splitlines()
    if zerogpu:
        others = (line for line in lines if not line.startswith("torch"))
        return "\n".join([f"torch=={ZEROGPU_TORCH}", "spaces", *others, ""])
    return "\n".join([_CPU_WHEELS, *lines, ""])


def _project_file(name: str) -> str:
    return (PROJECT_FILES / name).read_text(encoding="utf-8")
