import errno
import os
import shutil
import subprocess
import sys
import time

import pytest
import torch
import yaml

from benchmarks.harness import ROOT
from seq2seq import Seq2SeqError, Translator
from seq2seq.training.batches import Examples
from seq2seq.training.evaluation import corpus_score, evaluate
from seq2seq.training.loop import train
from seq2seq.training.muon import Muon
from seq2seq.training.settings import resolve_settings
from tests import toy as task
from tests.conftest import command

SHORT = task.SETTINGS.model_copy(update={"steps": 30, "validate_every": 10, "dropout": 0.2})


def run(folder, settings=SHORT, **options):
    return train(task.pairs(200), folder, settings, say=lambda message: None, **options)


def content(folder):
    return [(folder / name).read_bytes() for name in ("model.safetensors", "metrics.json")]


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    run(folder)
    return folder


def test_a_toy_task_is_learned_from_scratch(toy):
    seen = set(task.pairs(1500))
    unseen = [pair for pair in task.pairs(300, seed=2) if pair not in seen]
    assert evaluate(Translator.from_pretrained(toy), unseen).bleu > 90


def test_an_epoch_has_every_pair_once_with_little_padding(toy):
    examples = Examples(task.pairs(900), Translator.from_pretrained(toy).codec, 64)
    batches = examples.epoch(100, (0, 0))
    assert sorted(index for rows in batches for index in rows) == list(range(900))
    padded = sum(len(rows) * examples.lengths[rows, 1].max() for rows in batches)
    assert padded < 1.05 * examples.lengths[:, 1].sum()


@pytest.mark.parametrize("failing_write", [1, 3, 7, 9, 14])
def test_a_full_disk_loses_nothing(tmp_path, unbroken, monkeypatch, failing_write):
    writes = iter(range(1, 100))

    def fsync(descriptor):
        if next(writes) == failing_write:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(Seq2SeqError, match="No space left"):
        run(tmp_path)
    assert not list(tmp_path.glob("*.partial"))
    if failing_write > 6:
        Translator.from_pretrained(tmp_path)
    run(tmp_path)
    assert content(tmp_path) == content(unbroken)


@pytest.mark.parametrize("fatal_rename", [2, 4, 6, 7, 9])
def test_a_crash_between_any_two_renames_resumes(tmp_path, unbroken, monkeypatch, fatal_rename):
    renames, replace = iter(range(1, 100)), type(tmp_path).replace

    def crash(path, target):
        if next(renames) == fatal_rename:
            raise KeyboardInterrupt
        return replace(path, target)

    monkeypatch.setattr(type(tmp_path), "replace", crash)
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path)
    if (tmp_path / "config.json").exists():
        Translator.from_pretrained(tmp_path)
    run(tmp_path)
    assert content(tmp_path) == content(unbroken)


def test_a_killed_command_resumes_to_the_same_model(tmp_path):
    settings = SHORT.model_copy(update={"steps": 150})
    (tmp_path / "s.yaml").write_text(yaml.safe_dump(settings.model_dump()), encoding="utf-8")
    pairs, out = task.write(tmp_path / "pairs.tsv", task.pairs(200)), tmp_path / "killed"
    arguments = ["train", pairs, "--out", out, "--settings", tmp_path / "s.yaml"]
    env = os.environ | {"OMP_NUM_THREADS": "1"}
    launch = [sys.executable, "-m", "seq2seq", *arguments]
    with subprocess.Popen(launch, cwd=ROOT, env=env, stderr=subprocess.DEVNULL) as process:
        while not (out / "config.json").exists() and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    Translator.from_pretrained(out)
    assert b"Step 150" in command(*arguments).stderr
    run(tmp_path / "whole", settings)
    assert content(out) == content(tmp_path / "whole")


def test_another_model_is_replaced_only_when_told(tmp_path, toy, unbroken):
    folder = shutil.copytree(toy, tmp_path / "theirs")
    for message in ("other data or settings", "did not make"):
        with pytest.raises(Seq2SeqError, match=message):
            run(folder)
        assert content(folder) == content(toy)
        (folder / "training-state.pt").unlink(missing_ok=True)
    run(folder, overwrite=True)
    assert content(folder) == content(unbroken)


def test_the_seed_matters(tmp_path, unbroken):
    run(tmp_path, SHORT.model_copy(update={"seed": 1}))
    assert content(tmp_path) != content(unbroken)


def test_the_best_model_is_kept_not_the_last(tmp_path, toy):
    """Training on wrong pairs makes a good model worse at each validation."""
    wrong = [(source, "un") for source, _ in task.pairs(200)]
    settings = SHORT.model_copy(update={"steps": 12, "validate_every": 2})
    parent, valid = Translator.from_pretrained(toy).checkpoint, task.pairs(50, seed=1)
    metrics = train(wrong, tmp_path, settings, valid=valid, parent=parent, say=lambda text: None)
    kept = evaluate(Translator.from_pretrained(tmp_path), valid).chrf
    assert kept == max(point.valid_chrf for point in metrics.curve) > metrics.curve[-1].valid_chrf
    assert kept > 50  # it started from the parent, not from scratch


def test_divergence_stops_with_the_cause(tmp_path):
    with pytest.raises(Seq2SeqError, match=r"NaN.*learning_rate"):
        run(tmp_path, SHORT.model_copy(update={"learning_rate": 1e30}))
    assert not (tmp_path / "config.json").exists()


@pytest.mark.parametrize("preset", ["quick", "classic"])
def test_fifty_pairs_train_with_a_smaller_vocabulary(tmp_path, preset):
    chinese = [(source, f"数字{'一二三'[len(source) % 3]}，好。") for source, _ in task.pairs(50)]
    train(chinese, tmp_path, resolve_settings(preset, steps=2), say=lambda message: None)
    config = Translator.from_pretrained(tmp_path).config
    assert config.architecture.target_vocab_size < 500 and config.target_language == "zh"


@pytest.mark.skipif(not hasattr(torch.optim, "Muon"), reason="needs torch 2.9")
@pytest.mark.parametrize("shape", [(24, 8), (8, 24)])
def test_muon_in_fp32_moves_as_torchs_does_in_bfloat16(shape):
    torch.manual_seed(0)
    start = torch.randn(shape)
    ours, theirs = start.clone(), start.clone()
    optimizers = (
        Muon([ours], 0.1, 0.2, torch.float32),
        torch.optim.Muon([theirs], 0.1, weight_decay=0.2, adjust_lr_fn="match_rms_adamw"),
    )
    for _ in range(3):
        ours.grad = theirs.grad = torch.randn(shape)
        for optimizer in optimizers:
            optimizer.step()
    assert (ours - theirs).norm() < 0.03 * (theirs - start).norm()


def test_muon_learns(tmp_path):
    curve = run(tmp_path, SHORT.model_copy(update={"muon_learning_rate": 0.01})).curve
    assert curve[-1].valid_loss < curve[0].valid_loss


def test_a_misspelt_setting_is_an_error(tmp_path):
    (tmp_path / "s.yaml").write_text("learning_rat: 1", encoding="utf-8")
    with pytest.raises(Seq2SeqError, match="learning_rat"):
        resolve_settings("small", tmp_path / "s.yaml")


def test_scores():
    assert corpus_score(["C'est l'eau du lac ."], ["C’est l’eau du lac."]).bleu == pytest.approx(
        100
    )
    assert corpus_score(["oui"], ["oui"]).chrf == 100
    assert "tok:zh" in corpus_score(["我在家。"], ["我在家里。"]).bleu_signature
