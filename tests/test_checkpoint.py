import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from seq2seq import Seq2SeqError, Translator
from seq2seq.checkpoint.locate import BUNDLED, bundled_names

FORMAT_1 = Path(__file__).with_name("format-1")


def same_weights(first, second):
    a, b = first.model.state_dict(), second.model.state_dict()
    return a.keys() == b.keys() and all(torch.equal(a[name], b[name]) for name in a)


@pytest.fixture
def copy(toy, tmp_path):
    return shutil.copytree(toy, tmp_path / "copy")


def edit_config(folder, change):
    config = json.loads((folder / "config.json").read_bytes())
    change(config)
    (folder / "config.json").write_text(json.dumps(config), encoding="utf-8")


def test_round_trip(french, tmp_path):
    french.save(tmp_path)
    again = Translator.from_pretrained(tmp_path)
    assert same_weights(french, again)
    assert again.trace("We sleep late.") == french.trace("We sleep late.")
    assert again.model.decoder.dense.weight is again.model.encoder.embedding.weight
    for path in (BUNDLED / "en-fr").iterdir():
        assert (tmp_path / path.name).read_bytes() == path.read_bytes()


@pytest.mark.parametrize("name", ["README.md", "config.json", "model.safetensors"])
def test_saving_replaces_a_file_of_someone_elses_only_when_told(toy, tmp_path, name):
    saved = Translator.from_pretrained(toy).checkpoint
    (tmp_path / name).write_bytes(b"Mine.")
    with pytest.raises(Seq2SeqError, match=f"{name}.*overwrite=True"):
        saved.save(tmp_path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"Mine."]
    saved.save(tmp_path, overwrite=True)
    assert (tmp_path / name).read_bytes() == saved.files()[name]


def test_a_model_is_saved_over_itself_with_its_edited_card_but_not_over_another(copy):
    translator, stale = Translator.from_pretrained(copy), Translator.from_pretrained(copy)
    (copy / "README.md").write_text("\ufeff---\n---\nCredits.", encoding="utf-8")
    for _ in range(2):
        with torch.no_grad():
            translator.model.decoder.dense.bias.mul_(2)
        translator.save(copy)
    again = Translator.from_pretrained(copy)
    assert same_weights(again, translator) and again.checkpoint.card == "---\n---\nCredits."
    with pytest.raises(Seq2SeqError, match="not this model's"):
        stale.save(copy)


def test_a_checkpoint_of_format_1_still_opens_whole():
    """tests/format-1 was saved by the first release. Never regenerate it."""
    translator = Translator.from_pretrained(FORMAT_1)
    assert translator.translate("seven two ten") == "sept deux dix"
    assert translator.checkpoint.metrics.curve[-1].step == 300
    assert translator.config.examples and "GRU" in translator.checkpoint.card


def test_the_bundled_models_fit_their_budget(french):
    assert bundled_names() == ["en-fr", "en-fr-classic", "en-zh", "zh-en"]
    assert french.config.architecture.count_parameters() <= 11_000_000


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda c: c.update(format_version=2), "upgrade"),
        (lambda c: c.pop("format_version"), "another kind"),
        (lambda c: c["architecture"].update(encoder_layers=2), "does not fit"),
        (lambda c: c["architecture"].update(num_hiddens=10**9), "num_hiddens"),
        (lambda c: c["architecture"].update(source_vocab_size=9), "[Tt]ied"),
        (lambda c: c.update(source_language="zh"), "damaged"),
        (lambda c: c.update(surprise=1), "surprise"),
    ],
)
def test_a_wrong_config_is_refused(copy, change, message):
    edit_config(copy, change)
    with pytest.raises(Seq2SeqError, match=message):
        Translator.from_pretrained(copy)


def test_examples_and_beam_size_can_be_edited(copy):
    edit_config(copy, lambda config: config.update(beam_size=3, examples=[]))
    assert Translator.from_pretrained(copy).trace("two").tree


@pytest.mark.parametrize("name", ["config.json", "model.safetensors", "tokenizer.model"])
def test_a_missing_file_is_named(copy, name):
    (copy / name).unlink()
    with pytest.raises(Seq2SeqError, match=name):
        Translator.from_pretrained(copy)


@given(
    name=st.sampled_from(["config.json", "model.safetensors", "tokenizer.model", "metrics.json"]),
    where=st.floats(0, 0.999),
    flip=st.integers(0, 255),
)
def test_damage_gives_an_error_or_the_same_model(tmp_path_factory, name, where, flip):
    folder = shutil.copytree(FORMAT_1, tmp_path_factory.mktemp("damaged") / "model")
    content = bytearray((folder / name).read_bytes())
    place = int(where**3 * len(content))  # favours the headers
    content[place] ^= flip
    (folder / name).write_bytes(content if flip else content[:place])
    try:
        damaged = Translator.from_pretrained(folder)
    except Seq2SeqError as error:
        assert "\n" not in str(error)
    else:
        whole = Translator.from_pretrained(FORMAT_1)
        assert same_weights(damaged, whole) and damaged.score("two", "un") == whole.score(
            "two", "un"
        )


def test_an_unknown_name_lists_the_bundled_ones():
    with pytest.raises(Seq2SeqError, match="en-fr-classic"):
        Translator.from_pretrained("en-de")


def test_the_library_imports_no_gradio_and_help_no_torch():
    code = (
        "import sys, seq2seq.cli; assert 'torch' not in sys.modules;"
        "seq2seq.Translator.from_pretrained().translate('Hi.');"
        "assert not {'gradio', 'huggingface_hub'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=BUNDLED.parent).returncode == 0
