"""Checks on the real Hub what the tests take from the stand-in.

It needs a token that can write. It makes one private repository, and deletes it at the end.
"""

import shutil
import tempfile
import uuid
from pathlib import Path

import huggingface_hub as hub
import pytest

from seq2seq import Seq2SeqError, Translator
from seq2seq.checkpoint import folder as checkpoint
from seq2seq.hub.download import Access, fetch
from seq2seq.hub.find import find_model
from seq2seq.hub.publish import push_model

SENTENCE = "I have two books."


def check(repo, scratch):
    model = shutil.copytree(find_model("en-zh"), scratch / "model")
    card = (model / checkpoint.CARD).read_bytes()
    (model / checkpoint.CARD).write_text("---\nlicense: mitt\n---\n", encoding="utf-8")
    with pytest.raises(Seq2SeqError, match="license"):
        push_model(model, repo, private=True)
    assert not hub.repo_exists(repo)
    (model / checkpoint.CARD).write_bytes(card)

    try:
        address = push_model(model, repo, private=True)
        assert hub.model_info(repo).private
        reports = []
        access = Access(cache=scratch / "cache", on_progress=lambda *sizes: reports.append(sizes))
        fetched = Translator.from_pretrained(fetch(address, access))
        assert fetched.translate(SENTENCE) == Translator.from_pretrained(model).translate(SENTENCE)
        assert reports[-1][0] > reports[-1][1] / 2

        with pytest.raises(Seq2SeqError, match="private"):
            fetch(repo, Access(token=False, cache=scratch / "visitor"))
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("HF_TOKEN", "hf_expired")
            with pytest.raises(Seq2SeqError, match="not accept your token"):
                fetch(repo, Access(cache=scratch / "expired"))

        push_model(model, repo)  # over its own files
        hub.upload_file(path_or_fileobj=card + b"Mine.", path_in_repo=checkpoint.CARD, repo_id=repo)
        with pytest.raises(Seq2SeqError, match="did not write"):
            push_model(model, repo)
    finally:
        hub.delete_repo(repo, missing_ok=True)


if __name__ == "__main__":
    name = f"{hub.whoami()['name']}/seq2seq-lens-check-{uuid.uuid4().hex[:8]}"
    with tempfile.TemporaryDirectory() as folder:
        check(name, Path(folder))
    print("The Hub behaved as the stand-in does.")
