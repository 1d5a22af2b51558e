import csv
import gzip
import io
import lzma
import zipfile

import pytest

from seq2seq import Seq2SeqError
from seq2seq.corpus.pairs import read_corpus

PAIRS = [
    ("Yes, it snows.", "Oui, il neige."),
    ('"Stop," she said.', "« Arrête », dit-elle."),
    ('"Who is there?', "Qui est là ; hein ?"),
    ("Tea.", "茶。"),
]
TSV = "".join(f"{source}\t{target}\n" for source, target in PAIRS)
CREDITED = TSV.replace("\n", "\tCC-BY 2.0 (France) Attribution: tatoeba.org #1\n")


def table(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue().encode()


def archive(**files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as opened:
        for name, text in files.items():
            opened.writestr(f"{name}.txt", text)
    return content.getvalue()


SAVED = {
    "clean.tsv": TSV.encode(),
    "fra.txt": CREDITED.encode(),
    "fra-eng.zip": archive(fra=CREDITED, _about="About this file"),
    "pairs.tsv.gz": gzip.compress(TSV.encode()),
    "PAIRS.TSV.XZ": lzma.compress(TSV.encode()),
    "windows.txt": ("\ufeff" + TSV.replace("\n", "\r\n\r\n")).encode(),
    "mac.txt": TSV.replace("\n", "\r").encode(),
    "title.tsv": f"My sentences\n\nENGLISH\tFrench\n{TSV}\t\n".encode(),
    "header.csv": table([("source", "target"), *PAIRS]),
    "bare.csv": table(PAIRS),
    "excel.csv": table([("Export", ""), ("", ""), ("en", "fr"), *PAIRS, ("", "")], delimiter=";"),
    "hint.csv": b"sep=;\n" + table(PAIRS, delimiter=";"),
    "excel.txt": table(PAIRS, delimiter="\t"),
    "pandas.csv": table([("", "en", "zh"), *((n, *pair) for n, pair in enumerate(PAIRS))]),
    "numbered.tsv": "".join(f"{n}\t{a}\t{b}\n" for n, (a, b) in enumerate(PAIRS)).encode(),
    "swapped.csv": table([("Target", "Source"), *(pair[::-1] for pair in PAIRS)]),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_pairs(tmp_path, name):
    (tmp_path / name).write_bytes(SAVED[name])
    assert read_corpus(tmp_path / name).pairs == PAIRS


def test_a_header_that_names_languages_decides_the_direction(tmp_path):
    (tmp_path / "a.csv").write_bytes(
        table([("French", "Chinese", "English"), ("Thé.", "茶。", "Tea.")])
    )
    assert read_corpus(tmp_path / "a.csv", languages=("en", "fr")).pairs == [("Tea.", "Thé.")]


def test_skipped_rows_are_reported(tmp_path):
    (tmp_path / "a.tsv").write_bytes(SAVED["title.tsv"])
    assert "line 3 and 1 title row" in read_corpus(tmp_path / "a.tsv").skipped[0]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", "Hi.\tSalut.\nTea.\t茶。\n".encode("gbk"), "a.tsv, line 2: not UTF-8"),
        ("a.tsv", TSV.encode("utf-16-le"), "line 1: not UTF-8"),
        ("a.tsv", (TSV + "Alone, really.\n").encode(), "a.tsv, line 5: one column"),
        ("a.txt", b"Yes, it is.\nNo, it is not.\nMaybe.\n", "line 1: one column"),
        ("a.csv", b"Hi.,Salut.\nYes, I do.,Oui.\n", "line 2: 3 columns"),
        ("a.csv", b'Hi.,Salut.\n"Open,Ouvre.\nGo.,Va.\n', "line 2: the quotes"),
        ("a.tsv", b'Hi.\tSalut.\n"Go\ton."\tVa.\n', "line 2: a quoted cell holds a tab"),
        ("a.tsv", b"\n\n", "no sentence pairs"),
        ("a.tsv", b"a" * 200_000, "line 1: longer than"),
        ("a.gz", gzip.compress(TSV.encode())[:30], "cut off"),
        ("a.zip", archive(one=TSV, two=TSV), "one file"),
    ],
    ids=range(11),
)
def test_a_bad_file_names_the_line_and_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(Seq2SeqError, match=message):
        read_corpus(tmp_path / name)


def test_aligned_files(tmp_path):
    sources, targets = tmp_path / "a.en", tmp_path / "a.fr"
    sources.write_text("\n".join(source for source, _ in PAIRS), encoding="utf-8")
    targets.write_text("\n".join(target for _, target in PAIRS) + "\n\n", encoding="utf-8")
    assert read_corpus(sources, targets).pairs == PAIRS
    targets.write_text("Oui.\n", encoding="utf-8")
    with pytest.raises(Seq2SeqError, match=r"4 lines but .* has 1"):
        read_corpus(sources, targets)
