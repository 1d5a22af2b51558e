"""Where each corpus comes from."""

from functools import partial
from urllib.parse import quote

from recipes.corpora import bilingual, monolingual, prose, wide
from recipes.corpora.fetch import Remote, Source
from seq2seq.corpus.pairs import Pair


def _file(repository: str, path: str, commit: str = "HEAD", members: str = "") -> Remote:
    return Remote(f"https://raw.githubusercontent.com/{repository}/{commit}/{quote(path)}", members)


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


def _woz(name: str) -> Remote:
    return _file("thu-coai/ConvLab-2", f"data/{name}.json.zip", "b014b81f", "*val.json")


def _gsm8k(side: str) -> Remote:
    path = f"data/gsmtrans/gsm8kinstruct_question/zh-en/train.{side}"
    return _file("NJUNLP/QAlign", path, "a65ee638")


_FLORES = "https://dl.fbaipublicfiles.com/nllb/flores200_dataset.tar.gz"
_MASSIVE = "https://amazon-massive-nlu-dataset.s3.amazonaws.com/amazon-massive-dataset-1.1.tar.gz"
_CEDICT = "https://www.mdbg.net/chinese/export/cedict/cedict_1_0_ts_utf-8_mdbg.txt.gz"
_TICO19 = "https://tico-19.github.io/data/tico19-testset.zip"
_WORDNET = "https://wordnetcode.princeton.edu/3.0/WNdb-3.0.tar.gz"
_SIMCSE = "https://huggingface.co/datasets/princeton-nlp/datasets-for-simcse/resolve/main"
_DEBIAN = "https://deb.debian.org/debian/pool/main"
_CATACLYSM = f"{_DEBIAN}/c/cataclysm-dda/cataclysm-dda-data_0.F-3-9_all.deb"
_URL_NLP = "google-research/url-nlp"
_GOOGLE = "google-research-datasets"
_COMVE = "wangcunxiang/SemEval2020-Task4-Commonsense-Validation-and-Explanation"
_JIEBA = _file("fxsjy/jieba", "jieba/dict.txt")
_XQUAD = [_file("google-deepmind/xquad", f"xquad.{side}.json", "7d30520c") for side in ("en", "zh")]
_DICTIONARY = _tree("plumsun/open-english-dictionary", "dictionary/*.json", "77f2cf79")
_HANZIGRAPH = _tree("mreichhoff/HanziGraph", "public/data/simplified/[0-9]*.json", "1443789b")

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
    "cedict": Source(bilingual.cedict, Remote(_CEDICT), _JIEBA),
    "tufs": Source(bilingual.tufs, _file("omwn/tufs", "tufs-vocab.tsv", "198cac443046")),
    "massive": Source(
        bilingual.massive, Remote(_MASSIVE, "*/en-US.jsonl"), Remote(_MASSIVE, "*/zh-CN.jsonl")
    ),
    "xsid": Source(
        bilingual.conll, _tree("mainlp/xsid", "xSID-0.4/zh.[tv]*.conll", "157d4ba3d956")
    ),
    "xquad-questions": Source(bilingual.xquad, *_XQUAD),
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

WIDE_CHINESE: dict[str, Source[Pair]] = {
    "dictionary-gpt4": Source(
        prose.word_notes, _tree("kbyyd24/DictionaryByGPT4-Obsidian", "words/*.md", "925010f5")
    ),
    "ngsl-gpt": Source(
        prose.word_notes, _tree("kashima19960/NGSL-DICTIONARY-GPT", "docs/*.md", "48d38ddd")
    ),
    "cet4-deepseek": Source(
        prose.word_notes,
        _tree("vxiaozhi/vocabulary-book-by-deepseek", "result/cet4_articles/*.md", "24bbcdb8"),
    ),
    "hsk-sentences": Source(
        wide.hsk, _tree("no7z/hsk-sentences-audio", "data/sentences/*.yaml", "857dfbab")
    ),
    "dictionary-examples": Source(partial(wide.senses, "example"), _DICTIONARY),
    "dictionary-definitions": Source(partial(wide.senses, "explanation"), _DICTIONARY),
    "hanzigraph-common": Source(partial(wide.hanzigraph, common=True), _HANZIGRAPH, _JIEBA),
    "hanzigraph-rare": Source(partial(wide.hanzigraph, common=False), _HANZIGRAPH, _JIEBA),
    "gsm8k-zh": Source(wide.gsm8k, _gsm8k("en"), _gsm8k("zh")),
    "woz-human": Source(
        wide.woz,
        _woz("multiwoz/val"),
        _woz("multiwoz_zh/human_val"),
        _woz("crosswoz/val"),
        _woz("crosswoz_en/human_val"),
    ),
    "cataclysm": Source(wide.messages, Remote(_CATACLYSM, "*/zh_CN/LC_MESSAGES/*.mo")),
    "wiktionary": Source(
        wide.wiktionary,
        _file("Roxaleen/hsk-annotated-corpus", "data/cleaned/sentences_kaikki.csv", "b969a70d"),
    ),
    "d2l": Source(
        partial(prose.documents, "_origin.md", ".md"),
        _tree("d2l-ai/d2l-zh", "chapter_*.md", "e6b18cce"),
    ),
    "hf-courses": Source(
        partial(prose.documents, "/en/", "/zh-CN/"),
        _tree("huggingface/course", "*.mdx", "16af5667"),
        _tree("huggingface/agents-course", "*.mdx", "8c0832ea"),
        _tree("huggingface/audio-transformers-course", "*.mdx", "55beb9b3"),
    ),
    "tensorflow-docs": Source(
        partial(prose.documents, "/en-snapshot/", "/zh-cn/"),
        *(
            _tree("tensorflow/docs-l10n", f"site/{language}/*.{suffix}", "7cb584af")
            for language in ("en-snapshot", "zh-cn")
            for suffix in ("md", "ipynb")
        ),
    ),
    "ai-engineering": Source(
        partial(prose.documents, "/en.md", "/zh.md"),
        # The commit is that of an unmerged pull request, number 137.
        _tree("rohitg00/ai-engineering-from-scratch", "phases/*.md", "0d2ff2bc"),
    ),
    "xquad-passages": Source(bilingual.xquad_passages, *_XQUAD),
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
