"""Installs a staged ZeroGPU Space as its builder would, starts it, and translates."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from benchmarks import harness
from seq2seq.hub.space import stage_space
from seq2seq.hub.staging import ZEROGPU_TORCH
from tests.conftest import bundled
from tests.test_server import api, ask

UV = shutil.which(
    "uv", path=os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
)
VERSIONS = """\
import importlib, pkgutil, platform, seq2seq, torch
for module in pkgutil.walk_packages(seq2seq.__path__, "seq2seq."):
    if module.name not in ("seq2seq.__main__", "seq2seq.classroom.widget"):  # it needs anywidget
        importlib.import_module(module.name)
print(platform.python_version().rpartition(".")[0], torch.__version__.partition("+")[0])
"""


def test_the_zerogpu_space_installs_starts_and_translates(tmp_path):
    assert UV, "This check needs uv."
    space, python = tmp_path / "space", tmp_path / "venv/bin/python"
    stage_space(space, "someone/lens", None, "zerogpu")
    front = yaml.safe_load((space / "README.md").read_bytes().split(b"---")[1])
    gradio = f"gradio[oauth,mcp]=={front['sdk_version']}"
    minor = front["python_version"].rpartition(".")[0]  # any patch release that is at hand
    for step in (
        ["venv", "--no-project", "--python", minor, tmp_path / "venv"],
        ["pip", "install", "--python", python, "-r", "requirements.txt", gradio],
    ):
        subprocess.run([UV, *step], cwd=space, check=True)
    versions = subprocess.check_output([python, "-c", VERSIONS], cwd=space, text=True)
    assert versions.split() == [minor, ZEROGPU_TORCH]

    with harness.serve((str(python), "app.py"), cwd=space) as server:
        for model, text in (("en-fr", "I have two books."), ("zh-en", "我有两本书。")):
            assert api(server, text, model) == ("complete", [bundled(model).translate(text)])
        about = {"text": "I sing.", "target": list(bundled("en-fr").trace("I sing.").target_ids)}
        for request in (
            {"view": "translate", "text": "I sing."},
            {"view": "loss", "pairs": [["I sing.", "Je chante."]]},
            {"view": "occlusion", **about},
        ):
            assert "result" in ask(server, request), request
