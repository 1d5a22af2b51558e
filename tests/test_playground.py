"""The Train tab's tasks and runs, and the server's side of it."""

import base64
import io
import json
import time
import zipfile
from itertools import combinations

import pytest
import torch

import seq2seq
from benchmarks.exercises import CLAIMS
from seq2seq.errors import BusyError, InputError, TrainingError
from seq2seq.playground import runs as managing
from seq2seq.playground.exercises import EXERCISES
from seq2seq.playground.experiment import finished, recipes, record
from seq2seq.playground.recipe import DEFAULTS, KNOBS, Recipe
from seq2seq.playground.run import FRAMES, Run
from seq2seq.playground.runs import Playground
from seq2seq.playground.tasks import TASKS, built_in, from_pairs
from seq2seq.ui.gateway import Gateway
from seq2seq.ui.shelf import Shelf
from seq2seq.views import bundle
from tests.conftest import run as run_async

SMALL = {"steps": 80, "num_hiddens": 16, "batch_size": 8}
QUICK = Recipe.of("grammar", SMALL | {"dropout": 0.1})
OWN = [(f"Room {number} is free.", f"{number}号房间空着。") for number in range(30)]


@pytest.fixture(scope="module")
def alone():
    return finished(QUICK, built_in("grammar"))


def until(test):
    deadline = time.monotonic() + 120
    while not (found := test()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def same_weights(one, other):
    return all(map(torch.equal, one.model.parameters(), other.model.parameters()))


@pytest.mark.parametrize("name", TASKS)
def test_a_task_holds_out_its_hundred_sources_and_loses_no_pair_to_num_steps(name):
    task, run = built_in(name), Run(Recipe.of(name, SMALL), built_in(name))
    assert len(dict(task.held_out)) == 100
    assert dict(task.held_out).keys().isdisjoint(dict(task.training))
    assert all((one.source, one.target) in task.held_out for one in task.samples)
    run.advance()
    assert run.left_out == 0


def test_the_grammar_holds_out_combinations_and_the_dates_hold_out_days():
    grammar, dates = built_in("grammar"), built_in("dates")

    def triples(pairs):
        rows = ([word.rstrip("s") for word in source.split()] for source, _ in pairs)
        kept = ([word for word in row if word not in ("do", "doe", "not", "the")] for row in rows)
        return {tuple(row[-4:-1]) for row in kept}

    seen, unseen = triples(grammar.training), triples(grammar.held_out)
    assert ("dog", "see", "girl") in unseen and seen.isdisjoint(unseen)
    assert {pair for one in unseen for pair in combinations(one, 2)} <= {
        pair for one in seen for pair in combinations(one, 2)
    }
    french = dict(grammar.training)
    assert any(text.startswith("les petites vaches ne voient pas") for text in french.values())
    assert any(text.startswith("le chien noir suit") for text in french.values())
    assert {day for _, day in dates.held_out}.isdisjoint(day for _, day in dates.training)


def test_own_pairs_keep_a_source_on_one_side_and_count_what_is_too_long():
    twice = [*OWN, *((source.upper(), "有空房。") for source, _ in OWN), ("word " * 100, "词")]
    task = from_pairs(twice, "mine")
    held = {source.lower() for source, _ in task.held_out}
    assert len(held) == 3 and held.isdisjoint(source.lower() for source, _ in task.training)
    assert task.left_out == 1
    assert [sample.held_out for sample in task.samples] == [False, False, True, True]
    with pytest.raises(InputError, match="at least 20"):
        from_pairs(OWN[:19] * 3, "mine")


def test_chinese_characters_do_not_crowd_the_words_out_of_the_vocabulary():
    english = "The keeper of the lighthouse counted {} ships before breakfast."
    pairs = [
        (english.format(n), "".join(map(chr, range(n, n + 20)))) for n in range(20000, 21000, 20)
    ]
    run = Run(Recipe.of("mine", SMALL), from_pairs(pairs, "mine"))
    run.advance()
    assert run.left_out == 0


def test_every_choice_has_one_name_and_makes_valid_settings():
    for setting, (default, choices) in KNOBS.items():
        assert default in choices
        for choice in choices:
            recipe = Recipe.of("dates", {setting: choice})
            assert Recipe.named(recipe.name).values == DEFAULTS | {setting: choice}
            recipe.settings(built_in("dates"))
    assert Recipe.named("run:dates,seed=1,cell=lstm,steps=320").name == "run:dates,cell=lstm,seed=1"
    assert all(steps % FRAMES == 0 and steps > FRAMES for steps in KNOBS["steps"][1])
    for bad in ({"num_hiddens": 4096}, {"colour": 1}, {"steps": None}, {"cell": ["gru"]}):
        with pytest.raises(InputError):
            Recipe.of("dates", bad)
    with pytest.raises(InputError, match="additive decoder"):
        Recipe.of("dates", {"attention": "additive", "output_layer": "mlp"})


def test_a_run_is_the_commands_trainer_and_its_frames_are_that_models(alone, tmp_path):
    task = alone.task
    seq2seq.train(task.training, tmp_path, QUICK.settings(task), valid=task.held_out)
    saved = seq2seq.Translator.from_pretrained(tmp_path)
    assert same_weights(saved, alone.translator)
    assert [frame.step for frame in alone.frames] == [1, *range(2, 81, 2)]
    assert alone.frames[-1].translations == saved.translate([one.source for one in task.samples])
    assert [point.step for point in alone.translator.checkpoint.metrics.curve] == [20, 40, 60, 80]
    assert alone.frames[-1].real_loss < alone.frames[0].real_loss / 1.5


def test_the_score_is_of_the_held_out_pairs():
    task = built_in("colours")
    run = finished(Recipe.of("colours", {"steps": 80, "batch_size": 32, "attention": "dot"}), task)
    exact = seq2seq.evaluate(run.translator, task.held_out).exact
    assert 0 < run.frames[-1].score == pytest.approx(100 * exact)


def test_an_experiment_reports_less_loss_without_the_mask_and_claims_only_what_was_measured():
    found = seq2seq.experiment("loss_mask", task="grammar", **SMALL)
    masked, unmasked = (run.frames[-1] for run in found.runs)
    assert masked.reported_loss == masked.real_loss
    assert unmasked.reported_loss < unmasked.real_loss / 2
    assert found.exercise is None
    assert "<iframe" in found._repr_html_()
    for name, one in EXERCISES.items():
        pair = recipes(one.task, {**one.shared, "seed": 3}, one.setting, one.value)
        assert record([Run(r, built_in(r.task)) for r in pair], one.setting).exercise == name


def test_each_setting_task_and_exercise_has_its_words_in_both_languages():
    keys = [f"knob.{name}" for name in KNOBS] + [f"task.{name}.hint" for name in TASKS]
    keys += [f"exercise.{name}{part}" for name in EXERCISES for part in ("", ".question", ".look")]
    for strings in bundle.strings().values():
        assert [key for key in keys if not strings.get(key)] == []
    assert CLAIMS.keys() == EXERCISES.keys()  # so the benchmark checks each one's words


def test_runs_that_take_turns_equal_a_run_alone_and_a_class_shares_them(alone):
    playground, other = Playground(), Recipe.of("grammar", QUICK.values | {"seed": 1})

    def watch_as_a_class():
        watched = [playground.watch(viewer, [QUICK, other]) for viewer in range(40)]
        assert len(set(watched)) == 1 and watched[0][1] == 0
        return all(run.is_over for run in watched[0][0]) and watched[0][0]

    first, second = until(watch_as_a_class)
    assert first.frames == alone.frames != second.frames
    assert same_weights(first.translator, alone.translator)


class TestTheLine:
    """Training is replaced by a count, and the clock by a number."""

    @pytest.fixture(autouse=True)
    def scripted(self, monkeypatch):
        self.now = 0

        def advance(run):
            run.frames.append(None)
            time.sleep(0.002)

        monkeypatch.setattr(Run, "advance", advance)
        self.playground = Playground(lambda: self.now)
        sizes = [{"seed": s, "embed_size": size} for s in range(5) for size in (8, 16, 32, 64)]
        self.recipes = [Recipe.of("dates", size) for size in sizes]
        yield
        self.now += 1000
        self.rests()

    def rests(self):
        until(lambda: not self.playground.is_training)

    def watch(self, viewer, index, whole=True):
        (run,), place = self.playground.watch(viewer, [self.recipes[index]], whole)
        return run, place

    def test_a_run_stops_when_its_last_viewer_leaves_or_falls_silent_and_goes_on_later(self):
        run, _ = self.watch("a", 0)
        self.watch("b", 0)
        assert self.playground.audience == 2
        self.playground.leave("a")
        seen = len(run.frames)
        until(lambda: len(run.frames) > seen + 100)
        self.playground.leave("b")
        self.rests()
        seen = len(run.frames)
        assert self.watch("a", 0)[0] is run
        until(lambda: len(run.frames) > seen)
        self.now += managing.WATCH_SECONDS + 1
        self.rests()

    def test_before_play_is_pressed_only_the_first_frame_is_made(self):
        run, _ = self.watch("a", 0, whole=False)
        self.rests()
        assert len(run.frames) == 1

    def test_a_few_train_and_the_rest_wait_in_order_or_are_refused(self):
        line = [self.watch(index, index) for index in range(managing.LONGEST_LINE)]
        assert [place for _, place in line] == [0, 0, 0, *range(1, 14)]
        with pytest.raises(BusyError):
            self.watch("late", 17)
        assert self.watch("late", 5)[1] == 3  # joining a run costs nothing
        until(lambda: all(run.frames for run, _ in line[:3]))
        assert not any(run.frames for run, _ in line[3:])
        assert self.watch(0, 17)[1] == 13  # a change of mind gives up the old place
        until(lambda: line[3][0].frames)

    def test_old_runs_are_forgotten_by_number_and_by_size_but_not_while_watched(self, monkeypatch):
        monkeypatch.setattr(managing, "KEPT_RUNS", 4)
        watched, _ = self.watch("a", 0)
        runs = [self.watch("b", index)[0] for index in range(1, 7)]
        assert self.watch("a", 0)[0] is watched and self.watch("b", 4)[0] is runs[3]
        assert self.watch("b", 1)[0] is not runs[0]
        runs[3].parameters = managing.KEPT_PARAMETERS + 1
        self.watch("b", 1)
        assert self.watch("b", 4)[0] is not runs[3]

    def test_a_run_that_takes_too_long_or_crashes_ends_alone(self, monkeypatch):
        (slow, _), (sound, _) = self.watch("a", 0), self.watch("b", 1)
        slow.seconds = 61
        assert until(lambda: slow.error).kind == "run_time"
        assert not sound.is_over
        monkeypatch.setattr(Run, "advance", lambda run: 1 / 0)
        assert "log" in str(until(lambda: sound.error))


def test_a_model_past_the_size_limit_is_refused_before_its_first_step():
    largest = {"cell": "lstm", "num_hiddens": 128, "encoder_layers": 2, "decoder_layers": 2}
    task = from_pairs([(f"word {n}", chr(0x4E00 + n)) for n in range(900)], "mine")
    with pytest.raises(TrainingError, match="the limit is 600,000"):
        Run(Recipe.of("mine", largest), task).advance()


@pytest.fixture(scope="module")
def ask():
    gateway = Gateway(Shelf())
    return lambda view, **fields: json.loads(run_async(gateway.ask({"view": view, **fields})))


def test_a_link_to_a_model_trains_it_again_and_it_downloads_as_a_checkpoint(ask, alone, tmp_path):
    assert "loading" in ask("model", model=QUICK.name)
    source = alone.task.samples[0].source
    shown = until(lambda: ask("trace", model=QUICK.name, text=source).get("result"))
    assert shown["text"] == alone.frames[-1].translations[0]
    packed = ask("train_download", model=QUICK.name)["result"]
    zipfile.ZipFile(io.BytesIO(base64.b64decode(packed["zip"]))).extractall(tmp_path)
    folder = tmp_path / packed["file"].removesuffix(".zip")
    assert same_weights(seq2seq.Translator.from_pretrained(folder), alone.translator)
    assert "no task" in ask("train_download", model="en-fr")["error"]


def test_pasted_pairs_are_reached_only_through_the_name_that_their_owner_got(ask):
    text = "English\tChinese\n" + "\n".join(map("\t".join, OWN))
    mine, theirs = (ask("train_pairs", pairs=text)["result"]["task"] for _ in range(2))
    assert mine != theirs
    asked = {"viewer": "me", "shared": SMALL, "setting": "cell", "value": "rnn", "whole": False}
    found = ask("train", task=mine, **asked)["result"]["record"]
    assert all((one["source"], one["target"]) in OWN for one in found["samples"])
    assert until(lambda: ask("train", task=mine, **asked)["result"]["record"]["runs"][1]["frames"])
    for name in ("pairs-", mine[:-1]):
        assert ask("train", task=name, **asked)["kind"] == "pairs_forgotten"
        assert ask("model", model=f"run:{name}")["kind"] == "pairs_forgotten"
    assert "limit is 60,000" in ask("train_pairs", pairs="a\tb\n" * 20_000)["error"]
    assert "one column" in ask("train_pairs", pairs="just words\n" * 30)["error"]
    assert "not valid" in ask("train", task="dates")["error"]
