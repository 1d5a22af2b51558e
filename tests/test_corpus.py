import bz2
import csv
import gzip
import io
import json
import lzma
import tarfile
import zipfile

import pytest
import xlsxwriter

from seq2seq import Seq2SeqError
from seq2seq.corpus.lines import read_lines
from seq2seq.corpus.pairs import read_corpus

PAIRS = [
    ("Yes, it snows.", "Oui, il neige."),
    ('"Stop," she said.', "« Arrête », dit-elle."),
    ('"Who is there?', "Qui est là ; hein ?"),
    ("Tea.", "Du thé."),
]
CHINESE = [
    ("The soup is too hot.", "汤太烫了。"),
    ("Where did you park?", "你把车停在哪儿了？"),
    ("It rained all night.", "下了一夜的雨。"),
]
EN_FR = ("en", "fr")


def tsv(rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def table(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as opened:
        for name, text in files.items():
            opened.writestr(name, text)
    return content.getvalue()


def tarred(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as opened:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            opened.addfile(member, io.BytesIO(text.encode()))
    return content.getvalue()


def workbook(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def after(prefix, rows=PAIRS):
    """The rows, each after the cells of `prefix`, in which {} is the row's number."""
    return [(*prefix.format(n).split("|"), *row) for n, row in enumerate(rows)]


def flipped(rows):
    return [row[::-1] for row in rows]


@pytest.fixture
def read(tmp_path):
    def read(name, content, languages=(None, None), **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_corpus(tmp_path / name, None, languages, **options)

    return read


TSV = tsv(PAIRS)
CREDITED = TSV.replace("\n", "\tCC-BY 2.0 (France) Attribution: tatoeba.org #1\n")
RECORDS = [dict(zip(EN_FR, pair, strict=True)) for pair in PAIRS]
SIDES = {code: [record[code] for record in RECORDS] for code in EN_FR}
UNITS = "".join(
    f'<tu><tuv xml:lang="EN-GB"><seg><ph>b</ph>{a}</seg></tuv>'
    f'<tuv xml:lang="fr"><seg>{b}</seg></tuv></tu>'
    for a, b in PAIRS
)
ANKI = "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n" + table(
    [
        (guid, "Mine", f"<b>{a}</b>&nbsp;", b.replace(" ", "<br>", 1) + "[sound:a.mp3]", "easy")
        for guid, (a, b) in zip(("kP", "xQ", "Ab", "zz"), PAIRS, strict=True)
    ],
    delimiter="\t",
)
SAVED = {
    "clean.tsv": TSV,
    "fra.txt": CREDITED,
    "fra-eng.zip": zipped({"fra.txt": CREDITED, "_about.txt": "About this file"}),
    "opus.zip": zipped({f"T.en-fr.{c}": "\n".join(s) for c, s in SIDES.items()} | {"README": "x"}),
    "pairs.tsv.gz": gzip.compress(TSV.encode()),
    "PAIRS.TSV.XZ": lzma.compress(TSV.encode()),
    "pairs.csv.bz2": bz2.compress(table(PAIRS).encode()),
    "pairs.tgz": tarred({"data/pairs.tsv": TSV, "data/._pairs.tsv": "", "data/LICENSE.md": "x"}),
    "windows.txt": "\ufeff" + TSV.replace("\n", "\r\n\r\n"),
    "mac.txt": TSV.replace("\n", "\r"),
    "stray-return.tsv": TSV.replace("it snows", "it\rsnows"),
    "unicode-text.txt": table(PAIRS, delimiter="\t").encode("utf-16"),
    "ansi.csv": table(PAIRS).encode("cp1252"),
    "title.tsv": f"My sentences\n\nENGLISH\tFrench\n{TSV}\t\n",
    "title-only.tsv": f"My sentences, part 2\n{TSV}",
    "gaps.tsv": TSV.replace("\t", "\t\t", 2),
    "holes.tsv": tsv([*PAIRS[:2], ("Alone.", ""), ("Lost.", "#N/A"), *PAIRS[2:]]),
    "stray-tab.tsv": f"{TSV}A\tcat.\tUn chat.\n",
    "header.csv": table([("source", "target"), *PAIRS]),
    "joined.csv": table([EN_FR, *PAIRS[:2], EN_FR, *PAIRS[2:]]),
    "bare.csv": table(PAIRS),
    "excel.csv": table([("Export", ""), ("", ""), EN_FR, *PAIRS, ("", "")], delimiter=";"),
    "hint.csv": "sep=;\n" + table(PAIRS, delimiter=";"),
    "excel.txt": table(PAIRS, delimiter="\t"),
    "pandas.csv": table([("", *EN_FR), *after("{}")]),
    "pandas-unnamed.csv": table([("", 0, 1), *after("{}")]),
    "r.tsv": table([EN_FR, *after("{}")], delimiter="\t", quoting=csv.QUOTE_ALL),
    "numbered.tsv": tsv(after("{}")),
    "ids.tsv": tsv(after("s00{}")),
    "scores.tsv": tsv(after("0.9{0}|2026-01-0{0}")),
    "keys.tsv": tsv(
        (key, *pair) for key, pair in zip(["snow", "stop", "door", "tea"], PAIRS, strict=True)
    ),
    "links.tsv": tsv(after("https://example.org/a/")),
    "one-name.csv": table([("English", "My dialect"), *PAIRS]),
    "titled-semicolons.txt": "My sentences\n" + table(PAIRS, delimiter=";"),
    "pandas.json": json.dumps({code: dict(enumerate(side)) for code, side in SIDES.items()}),
    "labels.tsv": tsv(after("travel")),
    "tatoeba.tsv": tsv((n, a, n + 70, b) for n, (a, b) in enumerate(PAIRS)),
    "numbered-names.csv": table([("id", "sentence1", "sentence2"), *after("{}")]),
    "unknown-names.csv": table([("row", "mine", "theirs"), *after("{}")]),
    "locales.csv": table([("key", "en_US", "fr_FR"), *after("menu")]),
    "provenance.csv": table([("source", "English text", "Français"), *after("web")]),
    "swapped.csv": table([("Target", "Source"), *flipped(PAIRS)]),
    "google.csv": table(after("English|French")),
    "flat.jsonl": json_lines({"id": n, **record} for n, record in enumerate(RECORDS)),
    "first-lacks-a-side.jsonl": json_lines([{"fr": "Seul."}, *RECORDS]),
    "nested.jsonl": json_lines({"translation": record} for record in RECORDS),
    "records.json": json.dumps({"version": 1, "data": RECORDS}, indent=2),
    "lists.json": json.dumps(PAIRS),
    "columns.json": json.dumps(SIDES),
    "mapping.json": json.dumps(dict(PAIRS)),
    "memory.tmx": f"<tmx><body>{UNITS}</body></tmx>",
    "book.xlsx": workbook(About=[("By", "me")], Pairs=[("No.", *EN_FR), *after("{}")]),
    "anki.txt": ANKI,
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_pairs(read, name):
    assert read(name, SAVED[name]).pairs == PAIRS
    assert read(name, SAVED[name], EN_FR).pairs == PAIRS
    assert read(name, SAVED[name], ("fr", "en")).pairs == flipped(PAIRS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("cmn.txt", tsv((*pair, "CC-BY 2.0 (France)") for pair in CHINESE)),
        ("a.csv", table([("Chinese (Simplified)", "English"), *flipped(CHINESE)])),
        (
            "a.csv",
            table([("序号", "中文翻译", "英文原文"), *after("{}", flipped(CHINESE))]).encode("gbk"),
        ),
        ("a.csv", table([("source", "target"), *CHINESE])),
        (
            "a.tsv",
            tsv([("zho_Hans", "fra_Latn", "eng_Latn"), *((b, "Ça.", a) for a, b in CHINESE)]),
        ),
        ("a.tsv", tsv((b, "tāng tài tàng le"[n:], a) for n, (a, b) in enumerate(CHINESE))),
        (
            "a.csv",
            table(
                after("Detect language|Chinese (Simplified)", CHINESE[:1])
                + after("Chinese (Simplified)|English", flipped(CHINESE[1:]))
            ),
        ),
    ],
    ids=range(7),
)
@pytest.mark.parametrize("reverse", [False, True])
def test_the_models_languages_decide_the_direction(read, name, content, reverse):
    assert read(name, content, ("en", "zh"), reverse=reverse).pairs == CHINESE
    assert read(name, content, ("zh", "en"), reverse=reverse).pairs == flipped(CHINESE)


@pytest.mark.parametrize("names", ["id,en,ko", "id,English,Dutch", "ID,nl-BE,Bahasa Indonesia"])
def test_any_language_can_name_a_column(read, names):
    corpus = read("a.csv", f"{names}\n{table(after('{}'))}")
    assert corpus.pairs == PAIRS and all(corpus.languages)


@pytest.mark.parametrize(
    "first",
    [("English", "anglais"), ("no", "non"), ("Go", "Va"), ("text", "texte"), ("Tea", "Are")],
)
def test_a_word_list_keeps_its_first_row(read, first):
    assert read("a.tsv", tsv([first, *PAIRS])).pairs == [first, *PAIRS]


def test_googles_rows_in_other_languages_are_counted(read):
    first = ("Hello", "Salut")
    rows = [*after("English|French", [first, *PAIRS]), ("English", "German", "Yes.", "Ja.")]
    corpus = read("a.csv", table(rows), EN_FR)
    assert (
        corpus.pairs == [first, *PAIRS] and "1 row (line 6) in other languages" in corpus.notes[1]
    )


def test_three_parallel_columns_need_a_choice_and_a_column_of_remarks_does_not(read):
    rows = [("la " * n + "la", "li " * n + "li", "lo " * n + "lo") for n in range(3, 15)]
    with pytest.raises(Seq2SeqError, match=r"all look like translations.*--columns"):
        read("a.tsv", tsv(rows))
    assert read("a.tsv", tsv(rows), columns="3, 1").pairs == [(c, a) for a, _, c in rows]
    remarks = [(f"by {'abcdefghijkl'[n] * (1 + n % 2)}", a, b) for n, (a, b, _) in enumerate(rows)]
    assert read("a.tsv", tsv(remarks)).pairs == [row[:2] for row in rows]


def test_options_settle_what_a_file_cannot(read):
    assert read("a.tsv", TSV, reverse=True).pairs == flipped(PAIRS)
    assert read("a.csv", "digits,spelt\n12,twelve\n", columns="Digits,spelt").pairs == [
        ("12", "twelve")
    ]
    assert read("a.tsv", TSV.encode("mac_roman"), encoding="mac_roman").pairs == PAIRS
    with pytest.raises(Seq2SeqError, match="no encoding 'gkb'"):
        read("a.tsv", TSV, encoding="gkb")
    with pytest.raises(Seq2SeqError, match="--columns must name two"):
        read("a.tsv", TSV, columns="1,3")


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ('"Well, no."\t"Eh bien, non."\nGo.\tVa.\n', ("Well, no.", "Eh bien, non.")),
        ('"Go\ton."\tVa.\nHi.\tSalut.\n', ("Go on.", "Va.")),
        ('"Two\nlines."\tDeux lignes.\nA "b".\tUn « b ».\n', ("Two lines.", "Deux lignes.")),
        ('"Well, no."\t« Eh bien, non. »\nGo.\tVa.\n', ('"Well, no."', "« Eh bien, non. »")),
        ('"Hi."\t"Salut."\nGo.\tVa.\n', ('"Hi."', '"Salut."')),
        ("Noë Söbô-Goçrébö\tLe thé\n", ("Noë Söbô-Goçrébö", "Le thé")),
        ('"Hi\tSalut\nyou"\ttoi\n', ('"Hi', "Salut")),
        ("I don &apos;t drink\tde l&apos; eau &amp; R&D;\n", ("I don't drink", "de l'eau & R&D;")),
    ],
)
def test_only_what_a_program_did_to_the_text_is_undone(read, content, first):
    assert read("a.tsv", content).pairs[0] == first


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("title.tsv", "skipped the header, 1 row (line 3)"),
        ("title.tsv", "skipped the title, 1 row (line 1)"),
        ("holes.tsv", "skipped 2 rows (lines 3, 4)"),
        ("stray-tab.tsv", "skipped 1 row (line 5) with more tabs"),
        ("ansi.csv", "read as cp1252"),
        ("swapped.csv", "the source is column 2 (Source)"),
        ("book.xlsx", "and not 'About'"),
        ("anki.txt", "escapes"),
    ],
)
def test_what_was_skipped_or_changed_is_said(read, name, note):
    assert note in "\n".join(read(name, SAVED[name]).notes)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", b"Hi.\tSalut.\n\xff\xfe\x00\x01\x80\n", "a.tsv, line 2: not UTF-8"),
        ("a.tsv", TSV.encode() + "Caf\té\n".encode("cp1252"), "line 5: not UTF-8"),
        ("a.csv", "id,English,French,added\n", "no sentence pairs"),
        ("a.txt", "Yes, it is.\nNo, it is not.\nMaybe.\n", "line 1: one column"),
        ("a.csv", "id,text\n1,Hi.\n2,Go.\n", r"only column 2 \(text\) holds sentences"),
        ("a.csv", "English,German,notes\nYes.,Ja.,short\n", "no column is in the language 'fr'"),
        ("a.tsv", tsv(CHINESE), "no column is in the language 'fr'"),
        ("a.csv", "Hi.,Salut.\nYes, I do.,Oui.\n", "line 2: 3 columns"),
        ("a.csv", 'Hi.,Salut.\n"Open,Ouvre.\nGo.,Va.\n', "line 2: the quotes"),
        (
            "a.csv",
            'Hi.,Salut.\n"Open,Ouvre.\n' + ("Go." * 400 + ",Va.\n") * 150,
            "line 2: the quotes",
        ),
        ("a.jsonl", '{"en": "Hi.", "fr": "Salut."}\n{"en": "Go."\n', "line 2: not valid JSON"),
        ("a.tsv", "\n\n", "no sentence pairs"),
        ("a.tsv", "a" * 200_000, "line 1: longer than"),
        ("a.gz", gzip.compress(TSV.encode())[:30], "cut off"),
        ("a.zip", zipped({"one.txt": TSV, "two.txt": TSV}), "one file.*one.txt, two.txt"),
        ("a.xlsx", TSV, "cannot be opened as a spreadsheet"),
        ("a.csv", SAVED["book.xlsx"], "its real ending"),
        ("a.csv", "key,text\nhome,Go home.\nquit,Stop now.\n", "only column 2"),
        ("a.csv", "en,fr,notes\nHi.,,to do\nGo.,,ask Ann\n", "line 2: one column"),
        ("a.apkg", zipped({"collection": ""}), "export it as"),
    ],
    ids=range(20),
)
def test_a_bad_file_names_the_line_and_the_cause(read, name, content, message):
    with pytest.raises(Seq2SeqError, match=message):
        read(name, content, EN_FR)


def test_aligned_files(tmp_path):
    sources, targets = tmp_path / "a.en", tmp_path / "a.fr"
    sources.write_bytes("\n".join(SIDES["en"]).replace("it snows", "it\rsnows").encode())
    targets.write_bytes(("\r\n".join(SIDES["fr"]).replace("Du ", "Du\r") + "\n\n").encode("utf-16"))
    assert list(read_lines(sources)) == SIDES["en"]
    assert read_corpus(sources, targets).pairs == PAIRS
    assert read_corpus(targets, sources, EN_FR).pairs == PAIRS
    targets.write_text("Oui.\n", encoding="utf-8")
    with pytest.raises(Seq2SeqError, match=r"4 lines but .* has 1"):
        read_corpus(sources, targets)
