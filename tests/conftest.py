import asyncio
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest
import torch
from hypothesis import settings

from benchmarks import harness
from tests.fake_hub import FakeHub

pytest_plugins = ["tests.browsing"]
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
torch.set_num_threads(1)  # the servers under test need the other core

# huggingface_hub reads its settings on import, so the stand-in Hub starts before any test module.
HUB = FakeHub()
os.environ.update(HF_ENDPOINT=HUB.url, HF_HOME=HUB.home.name, HF_HUB_DISABLE_XET="1")
for name in (
    "HF_TOKEN",
    "HF_TOKEN_PATH",
    "HF_HUB_OFFLINE",
    "HF_HUB_CACHE",
    "HF_HUB_ETAG_TIMEOUT",
    "HF_HUB_DOWNLOAD_TIMEOUT",
    "HF_ASSETS_CACHE",
    "SEQ2SEQ_AUTH",
    "SEQ2SEQ_MODEL",
):
    os.environ.pop(name, None)


@cache
def bundled(name):
    from seq2seq import Translator

    return Translator.from_pretrained(name)


def command(*arguments, stdin=b"", env=None):
    return subprocess.run(
        [sys.executable, "-m", "seq2seq", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        cwd=harness.ROOT,
        env=os.environ | {"OMP_NUM_THREADS": "1"} | (env or {}),
    )


def run(coroutine):
    """On a thread of its own, because Playwright keeps an event loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.fixture(scope="session")
def french():
    return bundled("en-fr")


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """The folder of a small model that has learned the toy task."""
    from seq2seq.training.loop import train
    from tests.toy import SETTINGS, pairs

    folder = tmp_path_factory.mktemp("toy") / "numbers"
    train(pairs(1500), folder, SETTINGS, valid=pairs(50, seed=1), say=lambda message: None)
    return folder


@pytest.fixture
def hub():
    HUB.reset()
    return HUB


@pytest.fixture
def logged_in(monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_host")


@pytest.fixture(scope="session")
def server():
    """The app as a host would start it, with a token of its own."""
    env = {"HF_TOKEN": "hf_host"}
    with harness.serve(env=env) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with harness.chromium() as running:
        yield running
