import bz2
import gzip
import io
import json
import struct
import subprocess
import sys
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from recipes import pairs
from recipes.corpora import build, ensure, fetch, prose, sources, teacher
from seq2seq.errors import CorpusError

TRAIN, OTHER, TEST, VALID, RESERVED = (f"I own {n} kites." for n in (2, 3, 10, 67, 19))
KITE = ("The kite is red.", "风筝是红色的。")
EN, ZH = KITE
WIND = ("The wind is strong today.", "今天风很大。")
STRING = ("Hold the string with both hands.", "用双手握住线。")


def pack(address, content):
    """The bytes at this address, given a text or an archive's members."""
    if isinstance(content, str):
        compress = {"gz": gzip.compress, "bz2": bz2.compress}.get(address.split(".")[-1], bytes)
        return compress(content.encode())
    buffer = io.BytesIO()
    if address.endswith(".zip"):
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, text in content.items():
                archive.writestr(name, text)
    else:
        with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
            for name, text in content.items():
                data = text.encode() if isinstance(text, str) else text
                member = tarfile.TarInfo(name)
                member.size = len(data)
                archive.addfile(member, io.BytesIO(data))
    return debian_package(buffer.getvalue()) if address.endswith(".deb") else buffer.getvalue()


def debian_package(data):
    members = {"debian-binary": b"2.0\n", "control.tar.gz": b"odd", "data.tar.gz": data}
    return b"!<arch>\n" + b"".join(
        f"{name:48}{len(content):<10}`\n".encode() + content + b"\n" * (len(content) % 2)
        for name, content in members.items()
    )


@pytest.fixture
def publish(monkeypatch, tmp_path_factory):
    """Puts samples in place of a source's downloads. Any other address fails the test."""
    folder, local, urlopen = tmp_path_factory.mktemp("public"), {}, fetch.urlopen
    monkeypatch.setattr(fetch, "urlopen", lambda address, timeout: urlopen(local[address]))

    def publish(source, *contents):
        addresses = dict.fromkeys(remote.address for remote in source.remotes)
        for address, content in zip(addresses, contents, strict=True):
            path = folder / str(len(list(folder.iterdir())))
            path.write_bytes(pack(address, content))
            local[address] = path.as_uri()

    return publish


def publish_tatoeba(publish, language, rows):
    english, translated = (
        "".join(f"{first + n}\tlang\t{row[side]}\n" for n, row in enumerate(rows))
        for side, first in ((0, 100), (1, 200))
    )
    links = "".join(f"{200 + n}\t{100 + n}\n" for n in range(len(rows) + 1))  # the last dangles
    publish(sources.TATOEBA[language], english, translated, links)


def squad(question="", context=""):
    passage = {"context": context, "qas": [{"id": "a", "question": question}]}
    return json.dumps({"data": [{"paragraphs": [passage]}]})


def catalog(messages):
    """A .mo file: a header, the length and place of each string, then the strings."""
    messages = {"": "Content-Type: text/plain; charset=UTF-8\n", **messages}
    strings = [text.encode() for text in (*messages, *messages.values())]
    table, body = b"", b""
    for string in strings:
        table += struct.pack("<2I", len(string), 20 + 8 * len(strings) + len(body))
        body += string + b"\0"
    count = len(messages)
    return struct.pack("<5I", 0x950412DE, 0, count, 20, 20 + 8 * count) + table + body


def dialogue_file(turns, key, **dialogues):
    content = {name: {turns: [{key: text}]} for name, text in dialogues.items()}
    return {"human_val.json": json.dumps(content)}


def notebook(first, second):
    cells = [("markdown", first), ("code", "fly()  # Let go."), ("markdown", second)]
    return json.dumps({"cells": [{"cell_type": kind, "source": [text]} for kind, text in cells]})


def requests(texts, methods):
    return "\n".join(
        json.dumps({"id": text_id, "utt": text, "slot_method": [{"method": method}]})
        for text_id, text, method in zip("12", texts, methods, strict=True)
    )


CHINESE_SAMPLES = {
    "cedict": (
        [
            "# header\n風箏 风筝 [feng1 zheng5] /kite (toy)/CL:個|个[ge4]/\n"
            "白 白 [Bai2] /surname Bai/\n白 白 [bai2] /white; pale/\n"
            "飛 飞 [fei1] /to fly/\n鳶 鸢 [yuan1] /hawk/\n",
            "风筝 5 n\n白 70 a\n飞 9 v\n",
        ],
        [("white", "白"), ("fly", "飞"), ("kite", "风筝")],
    ),
    "tufs": (
        [
            "7\ten\t1\tkite\t凧\n7\tzh\t4\t风筝 (orth:pīnyīn fēngzheng)\t凧\n"
            "None\ten\t2\tstring\t糸\nNone\tzh\t5\t风\t風\n"
        ],
        [("kite", "风筝")],
    ),
    "massive": (
        [
            {
                "1.1/data/en-US.jsonl": requests([EN, "rain in leeds"], ["", ""]),
                "1.1/data/zh-CN.jsonl": requests([ZH, "西安的雨"], ["translation", "localization"]),
            }
        ],
        [KITE],
    ),
    "xsid": (
        [{"x/data/xSID-0.4/zh.test.conll": f"# id: 1\n# text-en: {EN}\n# text: {ZH}\n1\t风筝\n\n"}],
        [KITE],
    ),
    "xquad-questions": ([squad(EN), squad(ZH)], [KITE]),
    "mgsm": ([f"{EN}\t1\n{TEST}\t10\n", f"{ZH}\t1\n我有10只风筝。\t10\n"], [KITE]),
    "pud": ([f"# sent_id = 1\n# text = 風箏是紅色的。\n# text_en = {EN}\n1\t風箏\n\n"], [KITE]),
    "tico19": (
        [
            {
                "t/dev/dev.en-zh.tsv": f"sourceLang\ttargetLang\ta\tb\nen\tzh\t{EN}\t{ZH}\t1\n",
                "__MACOSX/t/dev/._dev.en-zh.tsv": "en\t\0",
            }
        ],
        [KITE],
    ),
    "pydocs": (
        [
            {
                "p/library/kite.po": 'msgid ""\nmsgstr "Language: zh_CN\\n"\n\n'
                f'#: kite.rst:1\nmsgid ""\n"The kite "\n"is red."\nmsgstr "{ZH}"\n\n'
                '#, fuzzy\nmsgid "Wind"\nmsgstr "雨"\n\nmsgid "Tail"\nmsgstr ""\n\n'
                'msgid "See ``fly``."\nmsgstr "见 ``fly``。"\n'
            }
        ],
        [KITE],
    ),
}
SENSE = {"example_en": EN, "example_cn": ZH, "explanation_en": WIND[0], "explanation_cn": WIND[1]}
HELD_OUT_SENSES = [
    {"example_en": text, "example_cn": "我有很多风筝。"} for text in (TEST, VALID, RESERVED)
]
DICTIONARY = {"o/dictionary/kite.json": json.dumps({"definitions": [SENSE, *HELD_OUT_SENSES]})}
HANZI_ROWS = [
    {"zh": ["今天", "风", "很大", "。"], "en": WIND[0], "pinyin": "jīntiān"},
    {"zh": ["风筝", "是", "红色", "的"], "en": EN, "pinyin": "fēngzheng"},
    {"zh": ["$", "风", "很大", "。"], "en": "It is windy.", "pinyin": "fēng"},
    {"zh": ["风", "很大", "。"], "en": "What a wind!"},
]
HANZIGRAPH = [
    {
        "h/public/data/simplified/7.json": json.dumps(HANZI_ROWS),
        "h/public/data/simplified/collocations/7.json": "{",
    },
    "今天 9 t\n风 8 n\n很大 7 a\n是 6 v\n",
]
WIDE_SAMPLES = {
    "dictionary-gpt4": (
        [
            {
                "d/words/kite.md": f'# kite\n\n### 例句\n\n1.  "{EN}" —— “{ZH}”\n'
                "2.  Nobody translated this.\n3.  这是一条说明。\n\n"
                f"### 故事\n\n{WIND[0]} {STRING[0]}\n\n  \n\n中文翻译：{WIND[1]}{STRING[1]}\n"
            }
        ],
        [STRING, KITE, WIND],
    ),
    "ngsl-gpt": (
        [{"n/docs/day_001.md": f"- {EN}（{ZH}）\n- **fly a kite**：放风筝。\n"}],
        [KITE],
    ),
    "cet4-deepseek": (
        [{"v/result/cet4_articles/k.md": f"1. **场景**：\n   - {EN}  \n     *{ZH}*\n"}],
        [KITE],
    ),
    "hsk-sentences": (
        [
            {
                "h/data/sentences/hsk1.yaml": f'sentences:\n  - chinese: "{ZH}"\n    en: "{EN}"\n'
                '  - { chinese: "风很大。", en: "placeholder" }\n'
            }
        ],
        [KITE],
    ),
    "dictionary-examples": ([DICTIONARY], [KITE]),
    "dictionary-definitions": ([DICTIONARY], [WIND]),
    "hanzigraph-common": (HANZIGRAPH, [WIND]),
    "hanzigraph-rare": (HANZIGRAPH, [KITE]),
    "gsm8k-zh": (
        [f"{EN}  {WIND[0]}\nI have $2. Is that enough?\n", f"{ZH}{WIND[1]}\n我有2美元，够吗？\n"],
        [("I have $2. Is that enough?", "我有2美元，够吗？"), KITE, WIND],
    ),
    "woz-human": (
        [
            dialogue_file("log", "text", a="Goodbye .", b="No , it is n't red ."),
            dialogue_file("log", "text", b="不，它不是红的。"),
            dialogue_file("messages", "content", a="再见。", b=ZH),
            dialogue_file("messages", "content", b=EN),
        ],
        [("No, it isn't red.", "不，它不是红的。"), KITE],
    ),
    "cataclysm": (
        [
            {
                "./usr/share/locale/zh_CN/LC_MESSAGES/game.mo": catalog(
                    {
                        f"toy\x04{EN}": ZH,
                        "You fly the %s.": "你放飞了%s。",
                        "Hello, <name>!": "你好，<name>！",
                        "A kite.\0Kites.": "风筝。",
                    }
                )
            }
        ],
        [KITE],
    ),
    "wiktionary": (
        [f'sentence,translation\n{ZH},{EN}\n看，风筝！,"Look, a kite!"\n'],
        [("Look, a kite!", "看，风筝！"), KITE],
    ),
    "d2l": (
        [
            {
                "d/chapter_a/kite_origin.md": "# Kites\n:label:`sec_kite`\n\nThe *kite*\nis red.\n"
                f"See :numref:`sec_wind`.\nIt is $x$ wide.\n\n```\nfly()\n```\n\n{WIND[0]}\n",
                "d/chapter_a/kite.md": "# 风筝\n:label:`sec_kite`\n\n*风筝*（kite）是\n红色的。\n"
                "见 :numref:`sec_wind`。\n它宽$x$。\n\n```\nfly()\n```\n\n```\nsoar()\n```\n\n"
                "[**今天风很大**]。\n",
            }
        ],
        [KITE, WIND],
    ),
    "hf-courses": (
        [
            {
                "c/chapters/en/1.mdx": "The [kite](https://example.org) is red.",
                "c/chapters/zh-CN/1.mdx": ZH,
                "c/chapters/zh-TW/1.mdx": "紙鳶是紅的。",
            },
            {"a/units/en/1.mdx": WIND[0], "a/units/zh-CN/1.mdx": WIND[1]},
            {"s/chapters/en/1.mdx": STRING[0]},
        ],
        [KITE, WIND],
    ),
    "tensorflow-docs": (
        [
            {
                "t/site/en-snapshot/a.ipynb": notebook(EN, WIND[0]),
                "t/site/zh-cn/a.ipynb": notebook(ZH, WIND[1]),
                "t/site/en-snapshot/b.md": STRING[0],
                "t/site/zh-cn/b.md": STRING[1],
            }
        ],
        [STRING, KITE, WIND],
    ),
    "ai-engineering": (
        [{"a/phases/1/docs/en.md": f"> {EN}", "a/phases/1/docs/zh.md": f"> {ZH}"}],
        [KITE],
    ),
    "xquad-passages": (
        [squad(context=f"{EN} {WIND[0]}"), squad(context=ZH + WIND[1])],
        [KITE, WIND],
    ),
}
# In the order of the table of sources. Each holds TRAIN as its only usable sentence.
TALK_SAMPLES = [
    [f"1\teng\t{TRAIN}\n"],
    [{"s/corpus/a/a.csv": f"Reject,Title,Answer.sentence1\n,Talk.,{TRAIN}\nspam,Talk.,{OTHER}\n"}],
    [f"{TRAIN}\n"],
    [{"dict/data.noun": '  1 a "notice"\n001 n 01 kite 0 | a toy; "i own 2 kites"  \n'}],
    [{"d/train/dialogues_001.json": json.dumps([{"turns": [{"utterance": TRAIN}]}])}],
    [{"p/data/Synthetic-a.csv": f'a,Best Generated Conversation\nI fly.,"User 1: {TRAIN}\nEnd."'}],
    [json.dumps({"question": TRAIN, "answer": OTHER}) + "\n"],
    [f"Correct Statement,Incorrect Statement\n{TRAIN},A kite owns me.\n"],
    [
        {
            "s/dialogues/1.json": json.dumps(
                {"Events": [{"Action": "utter", "Text": TRAIN}, {"Action": "complete"}]}
            )
        }
    ],
    [f"text,category\n{TRAIN},kites\n"],
    [json.dumps([{"utterances": [{"text": TRAIN}]}])] + ["[]"] * 7,
]
TALK_SOURCES = list(
    zip(sources.DISTILLED["distilled-talk.en-fr.tsv.xz"], TALK_SAMPLES, strict=True)
)


def test_a_file_that_exists_is_left_alone(tmp_path, monkeypatch):
    path = tmp_path / "cocoa.en-fr.tsv"
    path.write_text("Kite\tCerf-volant\n")
    monkeypatch.setitem(sys.modules, "recipes.corpora.build", None)  # importing it now fails
    assert ensure(tmp_path, path.name) == path
    assert list(tmp_path.iterdir()) == [path]


def test_the_package_imports_none_of_its_parsers():
    code = "import sys, recipes.corpora; print(*(m for m in sys.modules if 'corpora' in m))"
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"recipes.corpora"]


@pytest.mark.parametrize(
    "name",
    ["kites.tsv", "more.en-zh/kites.tsv", "wide.en-zh/kites.tsv.xz", "tatoeba.en-fr.train.tsv"],
)
def test_an_unknown_name_is_refused(tmp_path, publish, name):
    with pytest.raises(CorpusError, match="no recipe"):
        ensure(tmp_path, name)


def test_tatoeba_is_split_by_its_english_from_one_download(tmp_path, publish):
    english = (TRAIN, TEST, VALID, RESERVED)
    publish_tatoeba(
        publish, "zh", [(text, zh) for text in english for zh in ("風箏", "风筝", "纸鸢")]
    )
    train = pairs.read(ensure(tmp_path, "tatoeba.en-zh.train.tsv.xz"))
    assert train == [(TRAIN, "纸鸢"), (TRAIN, "风筝")]
    publish_tatoeba(publish, "zh", [])  # from here on, only the cache has sentences
    for part, text in (("test", TEST), ("valid", VALID)):
        held_out = pairs.read(ensure(tmp_path, f"tatoeba.en-zh.{part}.tsv"))
        assert [pair[0] for pair in held_out] == [text]


@pytest.mark.parametrize("name", CHINESE_SAMPLES)
def test_chinese_sources(tmp_path, publish, name):
    contents, expected = CHINESE_SAMPLES[name]
    publish(sources.MORE_CHINESE[name], *contents)
    assert pairs.read(ensure(tmp_path, f"more.en-zh/{name}.tsv")) == expected


@pytest.mark.parametrize("name", sources.WIDE_CHINESE)
def test_wide_sources(tmp_path, publish, name):
    contents, expected = WIDE_SAMPLES[name]
    publish(sources.WIDE_CHINESE[name], *contents)
    assert pairs.read(ensure(tmp_path, f"wide.en-zh/{name}.tsv.xz")) == expected


def test_the_dictionary_has_a_validation_part(tmp_path, publish):
    publish(sources.WIDE_CHINESE["dictionary-examples"], DICTIONARY)
    path = ensure(tmp_path, "wide.en-zh/dictionary-examples.valid.tsv.xz")
    assert pairs.read(path) == [(VALID, "我有很多风筝。")]


@pytest.mark.parametrize(
    "drifted",
    [
        "# 二\n\n这是译者加的话。\n\n它飞了3米高。",  # one more paragraph
        "# 二\n\n它飞了3米高。真高。",  # one more sentence
        "# 二\n\n它飞了5米高。",
        "# 二\n\n它在Leeds飞了3米高。",
        "# 二\n\n它飞了3米高，越过了港口的围墙和远处的屋顶，整个下午都没有落下来。",
        "",
    ],
)
def test_a_translation_that_drifted_loses_only_that_section(drifted):
    def found(middle):
        english = f"# One\n\n- {EN}\n\n# Two\n\nIt flew 3 metres high.\n\n## Three\n\n{WIND[0]}"
        chinese = f"# 一\n\n- {ZH}\n\n{middle}\n\n## 三\n\n{WIND[1]}"
        files = [fetch.File("en.md", english.encode()), fetch.File("zh.md", chinese.encode())]
        return list(prose.documents("en", "zh", files))

    assert len(found("# 二\n\n它飞了3米高。")) == 3
    assert found(drifted) == [KITE, WIND]


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("gatitos.en-fr.tsv", [f"{TEST}\tl’un deux\n{EN}\ttrois\n"]),
        ("ntrex.en-fr.tsv", [f"{TEST}\r\n{EN}\r\n", "\ufeffl’un\u2028deux\r\ntrois"]),
        (
            "flores.en-zh.tsv",
            [
                {
                    "./f/devtest/eng_Latn.devtest": f"{EN}\n",
                    "./f/dev/eng_Latn.dev": f"{TEST}\n",
                    "./f/dev/zho_Hans.dev": "l’un\tdeux\n",
                    "./f/devtest/zho_Hans.devtest": "trois\n",
                }
            ],
        ),
    ],
)
def test_published_sets_stay_whole_and_aligned(tmp_path, publish, name, contents):
    publish(sources.PUBLISHED[name], *contents)
    assert pairs.read(ensure(tmp_path, name)) == [(TEST, "l’un deux"), (EN, "trois")]


@pytest.mark.parametrize(("source", "contents"), TALK_SOURCES)
def test_english_sources(tmp_path, publish, source, contents):
    publish(source, *contents)
    assert source.rows(tmp_path) == [TRAIN]


def test_the_teacher_rehearses_and_sees_no_held_out_sentence(tmp_path, publish, monkeypatch):
    long = (
        "The kite rose over the harbour wall, "
        + "and over the roofs beyond it, " * 2
        + "all afternoon."
    )
    tuned = []
    fake = SimpleNamespace(tune=tuned.extend, translate=lambda texts: [(t, "Oui.") for t in texts])
    monkeypatch.setattr(teacher, "Teacher", lambda name: fake)
    publish_tatoeba(publish, "fr", [(OTHER, "Trois."), (VALID, "Plus.")])
    publish(sources.WIKIPEDIA, f"Kite flying\n{TRAIN} {TEST}\n{long}\nSee [name].\n")
    name = "distilled-prose.en-fr.tsv.xz"
    assert pairs.read(ensure(tmp_path, name)) == [(TRAIN, "Oui."), (long, "Oui.")]
    assert tuned == [(OTHER, "Trois."), (long, "Oui.")]
    assert len(build.distill(tmp_path, name, limit=1)) == 1


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"t/README": ""}, "holds nothing named"),
        ({"t/dev.en-zh.tsv": "en\tzh\n"}, "not laid out as expected"),
        ({"t/dev.en-zh.tsv": "heading\n"}, "Found no text"),
        ({"t/dev.en-zh.tsv": f"en\tzh\t{EN}\t{EN}\n"}, "No pairs are left"),
    ],
)
def test_a_source_that_changed_writes_no_corpus(tmp_path, publish, members, message):
    publish(sources.MORE_CHINESE["tico19"], members)
    with pytest.raises(CorpusError, match=message):
        ensure(tmp_path, "more.en-zh/tico19.tsv")
    assert not (tmp_path / "more.en-zh").exists()


def test_a_download_that_is_cut_off_is_not_cached(tmp_path):
    bodies = [b"ki", b"kite"]

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", "4")
            self.end_headers()
            self.wfile.write(bodies.pop(0))

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/kites.txt"
        with pytest.raises(CorpusError, match="cut off"):
            fetch.download(address, tmp_path)
        path = fetch.download(address, tmp_path)
        server.shutdown()
    assert path.read_bytes() == b"kite"
    assert list(tmp_path.iterdir()) == [path]
