"""Where each corpus comes from."""

from functools import partial
from urllib.parse import quote

from recipes.corpora import bilingual, monolingual
from recipes.corpora.fetch import Remote, Source
from seq2seq.corpus.pairs import Pair


def _file(repository: str, path: str, commit: str = "HEAD") -> Remote:
    return Remote(f"https://raw.githubusercontent.com/{repository}/{commit}/{quote(path)}")


def _tree(repository: str, paths: str, commit: str = "HEAD") -> Remote:
    return Remote(f"https://github.com/{repository}/archive/{commit}.zip", f"*/{paths}")


def _tatoeba(language: str, table: str = "_sentences") -> Remote:
    exports = "https://downloads.tatoeba.org/exports/per_language"
    return Remote(f"{exports}/{language}/{language}{table}.tsv.bz2")


def _ntrex(side: str) -> Remote:
    return _file("MicrosoftTranslator/NTREX", f"NTREX-128/newstest2019-{side}.txt", "c9f006f2c132")


def _cocoa(side: str) -> Remote:
    path = f"IWSLT2022/data/test/en-fr/formality-control.test.en-fr.{side}"
    return _file("amazon-science/contrastive-controlled-mt", path, "fdaee1a5ae1e")


_FLORES = "https://dl.fbaipublicfiles.com/nllb/flores200_dataset.tar.gz"
_MASSIVE = "https://amazon-massive-nlu-dataset.s3.amazonaws.com/amazon-massive-dataset-1.1.tar.gz"
_CEDICT = "https://www.mdbg.net/chinese/export/cedict/cedict_1_0_ts_utf-8_mdbg.txt.gz"
_JEC = "https://nlp.ist.i.kyoto-u.ac.jp/nl-resource/JEC_basic_sentence/JEC_basic_sentence_v1-2.xls"
_TICO19 = "https://tico-19.github.io/data/tico19-testset.zip"
_WORDNET = "https://wordnetcode.princeton.edu/3.0/WNdb-3.0.tar.gz"
_SIMCSE = "https://huggingface.co/datasets/princeton-nlp/datasets-for-simcse/resolve/main"
_URL_NLP = "google-research/url-nlp"
_GOOGLE = "google-research-datasets"
_COMVE = "wangcunxiang/SemEval2020-Task4-Commonsense-Validation-and-Explanation"

TATOEBA: dict[str, Source[Pair]] = {
    language: Source(
        bilingual.tatoeba, _tatoeba("eng"), _tatoeba(code), _tatoeba(code, "-eng_links")
    )
    for language, code in (("fr", "fra"), ("zh", "cmn"))
}

# Kept whole and as published, so that scores compare with other people's.
PUBLISHED: dict[str, Source[Pair]] = {
    "gatitos.en-fr.tsv": Source(
        bilingual.two_columns, _file(_URL_NLP, "gatitos/en_fr.tsv", "9b4d1a4cfbce")
    ),
    "cocoa.en-fr.tsv": Source(bilingual.aligned, _cocoa("en"), _cocoa("formal.fr")),
    "ntrex.en-fr.tsv": Source(bilingual.aligned, _ntrex("src.eng"), _ntrex("ref.fra")),
    "ntrex.en-zh.tsv": Source(bilingual.aligned, _ntrex("src.eng"), _ntrex("ref.zho-CN")),
    "flores.en-zh.tsv": Source(
        bilingual.aligned, Remote(_FLORES, "*/eng_Latn.dev*"), Remote(_FLORES, "*/zho_Hans.dev*")
    ),
}

MORE_CHINESE: dict[str, Source[Pair]] = {
    "cedict": Source(bilingual.cedict, Remote(_CEDICT), _file("fxsjy/jieba", "jieba/dict.txt")),
    "tufs": Source(bilingual.tufs, _file("omwn/tufs", "tufs-vocab.tsv", "198cac443046")),
    "massive": Source(
        bilingual.massive, Remote(_MASSIVE, "*/en-US.jsonl"), Remote(_MASSIVE, "*/zh-CN.jsonl")
    ),
    "xsid": Source(
        bilingual.conll, _tree("mainlp/xsid", "xSID-0.4/zh.[tv]*.conll", "157d4ba3d956")
    ),
    "jec": Source(bilingual.jec, Remote(_JEC)),
    "storybooks": Source(
        bilingual.storybooks,
        _tree("global-asp/asp-source", "en/[0-9]*.md"),
        _tree("global-asp/global-asp", "zh/[0-9]*.md"),
    ),
    "xquad-questions": Source(
        bilingual.xquad,
        *(_file("google-deepmind/xquad", f"xquad.{side}.json") for side in ("en", "zh")),
    ),
    "mgsm": Source(
        bilingual.mgsm, *(_file(_URL_NLP, f"mgsm/mgsm_{side}.tsv") for side in ("en", "zh"))
    ),
    "pud": Source(
        bilingual.conll,
        _file("UniversalDependencies/UD_Chinese-PUD", "zh_pud-ud-test.conllu", "02c7120aa7ad"),
    ),
    "tico19": Source(bilingual.tico19, Remote(_TICO19, "*.en-zh.tsv")),
    "pydocs": Source(bilingual.gettext, _tree("python/python-docs-zh-cn", "*.po", "01380c467c78")),
}

WIKIPEDIA: Source[str] = Source(monolingual.lines, Remote(f"{_SIMCSE}/wiki1m_for_simcse.txt"))

# The English that the teacher translates, and the most sentences to take from each source.
DISTILLED: dict[str, dict[Source[str], int]] = {
    "distilled-prose.en-fr.tsv.xz": {WIKIPEDIA: 625_000},
    "distilled-talk.en-fr.tsv.xz": {
        Source(monolingual.tatoeba, _tatoeba("eng")): 500_000,
        Source(
            partial(monolingual.columns, r"Answer\.sentence"),
            _tree("jfainberg/self_dialogue_corpus", "corpus/*.csv"),
        ): 210_000,
        Source(
            monolingual.lines,
            _file(
                "common-voice/common-voice", "server/data/en/sentence-collector.txt", "e125bd5d9076"
            ),
        ): 49_000,
        Source(monolingual.wordnet, Remote(_WORDNET, "*dict/data.*")): 46_000,
        Source(
            partial(monolingual.dialogues, "turns", "utterance"),
            _tree(f"{_GOOGLE}/dstc8-schema-guided-dialogue", "train/dialogues_*.json"),
        ): 35_000,
        Source(
            monolingual.persona_chat,
            _tree(f"{_GOOGLE}/Synthetic-Persona-Chat", "data/Synthetic*.csv", "065fc5eb10b3"),
        ): 30_000,
        Source(
            monolingual.gsm8k,
            _file("openai/grade-school-math", "grade_school_math/data/train.jsonl"),
        ): 24_000,
        Source(
            partial(monolingual.columns, "Correct Statement|Right Reason"),
            _file(_COMVE, "ALL data/train.csv", "c55b1a9e6cb6"),
        ): 22_000,
        Source(monolingual.star, _tree("RasaHQ/STAR", "dialogues/*.json")): 15_000,
        Source(
            partial(monolingual.columns, "text"),
            _file("PolyAI-LDN/task-specific-datasets", "banking_data/train.csv"),
        ): 6_000,
        Source(
            partial(monolingual.dialogues, "utterances", "text"),
            *(_file(f"{_GOOGLE}/Taskmaster", f"TM-4-2024/data/data_0{n}.json") for n in range(8)),
        ): 5_000,
    },
}
