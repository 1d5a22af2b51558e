import errno
import os
import shutil
import subprocess
import sys
import time
from copy import deepcopy

import pytest
import torch
import yaml

from benchmarks.harness import ROOT
from seq2seq import Seq2SeqError, Translator
from seq2seq.checkpoint.card import split_card
from seq2seq.training.batches import Examples
from seq2seq.training.evaluation import corpus_score, evaluate
from seq2seq.training.learner import Learner
from seq2seq.training.loop import train
from seq2seq.training.muon import Muon
from seq2seq.training.settings import resolve_settings
from seq2seq.training.trainer import Trainer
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


def stop_at(last):
    def stop(step, loss):
        if step == last:
            raise KeyboardInterrupt

    return stop


def test_credits_added_to_the_card_outlive_a_resume_and_its_figures_move_on(tmp_path, unbroken):
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path, on_progress=stop_at(20))

    def edit(card):
        card = card.replace(b"tags:", b"license: mit\ntags:") + "Merci à Zoé.\n".encode("cp1252")
        return card.replace(b"\n", b"\r\n")

    before = edit((tmp_path / "README.md").read_bytes())
    (tmp_path / "README.md").write_bytes(before)
    run(tmp_path)
    after = (tmp_path / "README.md").read_bytes()
    assert before != after == edit((unbroken / "README.md").read_bytes())


def test_an_overwritten_models_card_goes_even_if_the_run_is_interrupted(tmp_path, unbroken):
    (tmp_path / "README.md").write_bytes(b"Another model.")
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path, overwrite=True, on_progress=stop_at(10))
    run(tmp_path)
    assert (tmp_path / "README.md").read_bytes() == (unbroken / "README.md").read_bytes()


def test_a_second_run_in_the_same_folder_is_refused(tmp_path, unbroken):
    def intrude(step, loss):
        with pytest.raises(Seq2SeqError, match="Another run"):
            run(tmp_path, overwrite=step > 10)

    run(tmp_path, on_progress=intrude)
    assert content(tmp_path) == content(unbroken)


@pytest.mark.parametrize("name", ["model.safetensors", "config.json", "metrics.json"])
def test_a_rerun_names_the_file_that_was_deleted(tmp_path, unbroken, name):
    folder = shutil.copytree(unbroken, tmp_path / "run")
    assert run(folder).curve[-1].step == 30
    (folder / name).unlink()
    with pytest.raises(Seq2SeqError, match=f"{name}.*--overwrite"):
        run(folder)


def test_scores_on_training_pairs_are_not_called_validation(unbroken, toy):
    saved = Translator.from_pretrained(unbroken).checkpoint
    assert list(saved.metrics.scores) == ["training pairs"] and "validation" not in saved.card
    assert list(Translator.from_pretrained(toy).checkpoint.metrics.scores) == ["validation"]


def test_anchors_keep_what_new_pairs_would_make_a_model_forget(toy):
    parent, old = Translator.from_pretrained(toy).checkpoint, task.pairs(300, seed=3)
    parent.config = parent.config.model_copy(update={"beam_size": 3})
    new = [("one one", "neuf")] * 50
    scores = []
    for anchors in (None, [(source, target) for source, target in old if source != "one one"]):
        trainer = Trainer(
            new, SHORT, valid=new, parent=parent, anchors=anchors, steps=60, dropout=0
        )
        list(trainer)
        tuned = trainer.translator()
        assert tuned.translate("one one") == "neuf" and tuned.config.beam_size == 3
        scores.append(evaluate(tuned, task.pairs(100, seed=4)).bleu)
    assert scores[0] + 20 < scores[1]
    with pytest.raises(Seq2SeqError, match="name a parent"):
        Trainer(new, SHORT, anchors=old)


def test_an_anchored_run_resumes_exactly(toy):
    options = {"parent": Translator.from_pretrained(toy).checkpoint, "anchors": task.pairs(200, 5)}
    whole, resumed = (Trainer(task.pairs(100), SHORT, **options) for _ in range(2))
    for _ in range(3):
        whole.step()
    whole.validate()
    resumed.resume(deepcopy(whole.state_dict()), whole.metrics)
    assert [whole.step() for _ in range(3)] == [resumed.step() for _ in range(3)]


def test_a_card_names_its_parent_and_hands_down_licence_and_credits(tmp_path, toy):
    parent = Translator.from_pretrained(toy).checkpoint
    parent.card = "---\nlicense: cc-by-4.0\n---\n# Digits\n## Data\nBy Zoé.\n## Use\nCount.\n"
    for name in ("zoe/digits", "child"):
        run(tmp_path / name, SHORT.model_copy(update={"steps": 1}), parent=parent, parent_name=name)
        parent = Translator.from_pretrained(tmp_path / name).checkpoint
        fields, body = split_card(parent.card)
        assert fields["license"] == "cc-by-4.0"
        assert fields.get("base_model") == (name if "/" in name else None)
        assert f"from `{name}`" in body and "By Zoé." in body and "Count." not in body


@pytest.mark.parametrize("spoilt", ["decoder.dense.bias", "encoder.rnn.weight_hh_l0"])
def test_one_nan_gradient_skips_the_whole_step(toy, spoilt):
    saved, cpu = Translator.from_pretrained(toy).checkpoint, torch.device("cpu")
    model = saved.config.architecture.build()
    learner = Learner(model, SHORT.model_copy(update={"muon_learning_rate": 0.01}), cpu)
    learner.scaler = torch.GradScaler("cpu", init_scale=8)  # as under fp16
    examples = Examples(task.pairs(20), saved.codec, 64)
    batches = [examples.batch(examples.epoch(250, (0,))[0], cpu)]
    before = [weight.detach().clone() for weight in model.parameters()]
    with model.get_parameter(spoilt).register_hook(lambda gradient: gradient * torch.nan):
        learner.step(batches, 0)
    assert all(map(torch.equal, before, model.parameters())) and learner.scaler.get_scale() == 4
    learner.step(batches, 1)
    assert not any(map(torch.equal, before, model.parameters()))
    assert all(weight.isfinite().all() for weight in model.parameters())


@pytest.mark.parametrize("device", ["cuda:99", "gpu", "meta"])
def test_a_device_that_does_not_work_is_refused_before_anything_is_written(tmp_path, device):
    with pytest.raises(Seq2SeqError, match="--device cpu"):
        run(tmp_path / "out", device=device)
    assert not (tmp_path / "out").exists()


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
