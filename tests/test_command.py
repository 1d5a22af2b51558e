import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.harness import ROOT
from seq2seq import Seq2SeqError
from seq2seq.cli.commands import app
from seq2seq.cli.output import show
from tests import toy as task
from tests.conftest import bundled, command
from tests.typed import CASES

GBK_LOCALE = {
    "PYTHONIOENCODING": "gbk",
    "LC_ALL": "C",
    "PYTHONUTF8": "0",
    "PYTHONCOERCECLOCALE": "0",
}
TRANSLATE = [sys.executable, "-m", "seq2seq", "translate"]


@pytest.mark.parametrize("model", ["en-fr", "en-zh", "zh-en"])
def test_typed_text_one_line_for_one_line_in_any_locale(model, tmp_path):
    lines = "\n".join(text for name, text, _ in CASES.values() if name == model).split("\n")
    (tmp_path / "in.txt").write_bytes(("\ufeff" + "\r\n".join(lines)).encode())
    result = command("translate", "--model", model, tmp_path / "in.txt", env=GBK_LOCALE)
    assert result.stdout.decode().split("\n") == [*bundled(model).translate(lines), ""]


def test_notes_go_to_stderr_and_lines_before_an_error_are_kept(french):
    result = command("translate", stdin="I sing.\n你好\n".encode() + b"\xff\n")
    assert result.stdout.decode() == french.translate("I sing.") + "\n你好\n"
    assert b"Line 2: This is not the model's source language" in result.stderr
    assert result.returncode == 1 and b"stdin, line 3: not UTF-8" in result.stderr


def test_a_line_is_answered_before_the_next_and_a_closed_pipe_ends_quietly(french):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(TRANSLATE, cwd=ROOT, bufsize=0, **pipes) as process:
        process.stdin.write(b"I sing.\n")
        assert process.stdout.readline().decode() == french.translate("I sing.") + "\n"
        process.stdout.close()
        process.stdin.write(b"We eat.\n")
        assert process.stderr.read() == b""


def test_text_can_be_an_argument_or_a_file_in_any_usual_encoding(toy, tmp_path, capfd, monkeypatch):
    monkeypatch.setattr("gc.freeze", lambda: None)  # this process is not the command's own
    (tmp_path / "in.txt").write_text("two\r\nten", encoding="utf-16")
    for given in (["--text", "two\nten"], [str(tmp_path / "in.txt")]):
        app(["translate", "--model", str(toy), *given], standalone_mode=False)
        assert capfd.readouterr().out == "deux\ndix\n"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's always full device")
def test_a_full_disk_is_an_error(monkeypatch):
    with Path("/dev/full").open("wb", buffering=0) as full:
        monkeypatch.setattr(sys, "stdout", full)
        with pytest.raises(Seq2SeqError, match="No space left"):
            show("Une ligne.")


def test_evaluate_prints_both_scores_and_their_signatures(toy, tmp_path):
    pairs = task.write(tmp_path / "pairs.tsv", [pair[::-1] for pair in task.pairs(30)])
    result = command("evaluate", "--model", toy, "--reverse", pairs)
    assert "  {}  ->  {}\n".format(*task.pairs(1)[0]) in result.stderr.decode()
    bleu, chrf = result.stdout.decode().splitlines()
    assert bleu.startswith("BLEU") and float(bleu.split()[1]) > 90 and "tok:13a" in bleu
    assert chrf.startswith("chrF")


def test_evaluate_writes_each_result_and_replaces_only_earlier_results(toy, tmp_path):
    pairs = task.write(tmp_path / "pairs.tsv", [("two ten", "deux dix"), ("ten", "sept")])
    evaluate, typed = ["evaluate", "--model", str(toy), str(pairs), "--results"], pairs.read_bytes()
    for _ in range(2):
        app([*evaluate, str(tmp_path / "new/results.csv")], standalone_mode=False)
    assert (tmp_path / "new/results.csv").read_text(encoding="utf-8-sig").splitlines() == [
        "source,reference,output,exact,chrf",
        "two ten,deux dix,deux dix,1,100.0",
        "ten,sept,dix,0,0.0",
    ]
    with pytest.raises(Seq2SeqError, match=r"pairs\.tsv.*--overwrite"):
        app([*evaluate, str(pairs)], standalone_mode=False)
    assert pairs.read_bytes() == typed
    app([*evaluate, str(pairs), "--overwrite"], standalone_mode=False)
    assert "ten\tsept\tdix" in pairs.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "arguments",
    [
        ("translate", "--model", "nothing"),
        ("translate", "--beam-size", "17"),
        ("evaluate", "missing.tsv"),
        ("push", "en-fr", "someone/model"),
    ],
)
def test_an_error_is_one_line(arguments):
    result = command(*arguments)
    assert result.returncode == 1
    assert result.stderr.startswith(b"Error: ") and result.stderr.count(b"\n") == 1
