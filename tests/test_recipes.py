"""The data steps between the corpora and the trainer, and a recipe from mix to card."""

import re
from itertools import product
from random import Random

import pytest
import torch
import yaml

from recipes import chinese, french, held_out, pairs
from recipes.checks import first_sentences, kinds
from recipes.corpora.build import save
from recipes.everyday import everyday, run_together
from recipes.phrases import phrasebook, phrases
from recipes.release import release
from recipes.rounds import MODELS, SETTINGS, Workshop
from recipes.taught import quantities
from recipes.taught.frames import with_quantities
from recipes.taught.names import Names, rare_names
from recipes.teaching import translate_many
from recipes.vocabulary import make_tokenizer, new_model
from seq2seq import Seq2SeqError, Translator
from seq2seq.checkpoint.config import Layers
from tests.conftest import bundled

PEOPLE = [("Tom", "汤姆"), ("He", "他"), ("She", "她"), ("The baker", "面包师")]
VERBS = [("sold", "卖了"), ("washed", "洗了"), ("painted", "画了"), ("borrowed", "借了")]
THINGS = [("ladder", "梯子"), ("kettle", "水壶"), ("carpet", "地毯"), ("helmet", "头盔")]
SENTENCES = [
    (f"{who} {did} the {what}.", f"{shui}{zuo}{shenme}。")
    for (who, shui), (did, zuo), (what, shenme) in product(PEOPLE, VERBS, THINGS)
]
HELD_OUT = [
    ("The miller hid the anvil.", "磨坊主藏了铁砧。"),
    ("We dried the nets.", "我们晒了渔网。"),
]
SEEN_BEFORE = (
    "The baker has sold a carpet.",
    "面包师卖了地毯。",
)  # its Chinese is a training pair's


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    """The Chinese recipe's own rounds, on tiny corpora with tiny models."""
    root = tmp_path_factory.mktemp("recipe")
    for name in chinese.SENTENCES:
        save(root / "data" / name, SENTENCES)
    save(root / "data" / "wide.en-zh/cataclysm.tsv.xz", [("Damn this kettle.", "该死的水壶。")])
    for name in (*chinese.WORDS, *french.WORDS):
        save(root / "data" / name, THINGS)
    for name in french.SENTENCES:
        save(root / "data" / name, [("We met Ilka today.", "Nous avons vu Ilka aujourd'hui.")])
    for name in held_out.SETS["fr"].values():
        save(root / "data" / name, [("She washed the helmet!", "Elle a lavé le casque !")])
    for name in held_out.SETS["zh"].values():
        save(root / "data" / name, [*HELD_OUT, SEEN_BEFORE, phrasebook("zh")[0]])

    recipe = yaml.safe_load(SETTINGS.read_bytes())["en-zh"] | {"vocab_size": 300}
    for one in recipe["rounds"]:
        one["mix"] = dict.fromkeys(one["mix"], 150) | {"phrasebook_copies": 0}
        one["training"] |= {"steps": 2, "batch_tokens": 200, "precision": "fp32"}
        if "layers" in one:
            one["layers"] |= {"embed_size": 8, "num_hiddens": 8}
    recipe["rounds"][-1]["earlier_share"] = 1
    (root / "tiny.yaml").write_text(yaml.safe_dump({"en-zh": recipe, "zh-en": recipe}))
    return Workshop(root / "data", root / "work", settings=root / "tiny.yaml")


def test_a_recipe_runs_from_mix_to_card(workshop):
    folder = release(workshop, "en-zh", workshop.finished("en-zh"), cases=1)
    made = Translator.from_pretrained(folder).checkpoint
    score = made.metrics.scores["Tatoeba test"]
    assert score.sentences == len(HELD_OUT)
    assert f"| Tatoeba test | 2 | {score.bleu:.1f} |" in made.card
    assert all(f"| {kind} | " in made.card for kind in kinds.KINDS)
    assert [point.step for point in made.metrics.curve] == [2, 4]  # not the teacher's round
    assert (workshop.work / "zh-en.1.made.tsv").exists()
    assert len(list(workshop.work.glob("*.tokenizer"))) == 1
    earlier = Translator.from_pretrained(workshop.trained("en-zh", 2)).model.state_dict()
    torch.testing.assert_close(made.model.state_dict(), earlier)  # its share was all


@pytest.mark.parametrize("model", ["en-zh", "zh-en"])
def test_a_mix_holds_no_side_of_a_held_out_pair_and_no_swearing(workshop, model):
    sides = held_out.keys(pair for rows in workshop.mix(model, 1) for pair in rows)
    assert held_out.key("面包师卖了梯子。") in sides
    for text in (SEEN_BEFORE[1], "She washed the helmet.", "Damn this kettle."):
        assert held_out.key(text) not in sides


def test_a_bundled_model_can_translate_a_few_sentences_for_the_other_direction(workshop, tmp_path):
    mix = {"public": 0, "quantities": 0, "phrasebook_copies": 0, "made_from_english": 5}
    only = {"teachers": "bundled", "teacher_sentences": 20, "mix": mix, "training": {}}
    (tmp_path / "one.yaml").write_text(yaml.safe_dump({"zh-en": {"rounds": [only]}}))
    sentences, _ = Workshop(workshop.data, tmp_path, settings=tmp_path / "one.yaml").mix("zh-en", 1)
    chinese_side, english_side = zip(*sentences, strict=True)
    assert list(chinese_side) == bundled("en-zh").translate(list(english_side), beam_size=1)
    assert len(pairs.read(tmp_path / "en-zh.bundled.made.tsv")) <= 20


def test_the_conversation_has_sound_pairs_and_none_of_the_first_sentences():
    rows, first = chinese.conversation(), {*map(held_out.key, first_sentences.sources())}
    assert len(set(rows)) == len(rows) > 20_000
    assert all(english.isascii() and not other.isascii() for english, other in rows)
    assert all(held_out.is_apart(pair, first) for pair in rows)


@pytest.mark.parametrize("model", MODELS)
def test_each_recipe_starts_with_a_new_model_and_has_earlier_teachers(model, tmp_path):
    rounds = Workshop(tmp_path, tmp_path).recipe(model).rounds
    assert rounds[0].layers
    assert all((one.teachers or 0) < number for number, one in enumerate(rounds, 1))


def test_a_round_that_carries_on_needs_a_model_to_start_from(tmp_path):
    workshop = Workshop(tmp_path, tmp_path, settings=SETTINGS.with_name("cpu.yaml"))
    with pytest.raises(Seq2SeqError, match="--from"):
        workshop.finished("zh-en")


@pytest.mark.parametrize("direction", [("en", "fr"), ("en", "zh"), ("zh", "en")])
def test_the_phrasebook_gives_each_source_one_answer(direction):
    sources = [source for source, _ in phrases(*direction)]
    assert len(sources) == len(set(sources)) > 2000


@pytest.mark.parametrize("into_english", [False, True])
def test_every_pattern_is_filled_alike_on_both_sides(into_english):
    made = list(everyday(6000, into_english, Random(0)))
    assert not [pair for pair in made if re.search(r"[][(){}|~/=]", "".join(pair))]
    for words in (("Friday", "五"), ("Chengdu", "成都"), ("guitar", "吉他")):
        holding = [other for english, other in made if words[0] in english]
        assert holding
        assert all(words[1] in other for other in holding)
    english = " ".join(english for english, _ in made)
    assert all(form in english for form in ("went ", "swimming", " an umbrella", "your homework"))


def test_sentences_that_are_run_together_keep_both_halves():
    rows = [("It is late.", "很晚了。")] * 2
    assert [*run_together(rows, True, Random(0))] == [
        ("It is late. It is late.", "很晚了，很晚了。")
    ]
    [(english, _)] = run_together(rows, False, Random(0))
    assert re.fullmatch(r"It is late(,|,? and) it is late\.", english)


def test_rare_names_are_copied_words_that_are_never_ordinary():
    rows = [
        ("We met Ilka in London.", "Nous avons rencontré Ilka à Londres."),
        ("We met Rose.", "Nous avons rencontré Rose."),
        ("A rose is a rose is a rose.", "Une rose est une rose est une rose."),
    ]
    assert rare_names(rows * 2) == ["Ilka"]


def test_a_name_changes_alike_on_both_sides():
    names = Names(["Ilka", "Bodo", "Sunniva"], "zh", Random(0))
    varied = set(names.varied([("Tom sold goats.", "汤姆卖了山羊。")] * 50))
    assert len(varied) > 5
    for english, other in varied:
        assert other == english.removesuffix(" sold goats.") + "卖了山羊。" != "Tom卖了山羊。"


def test_a_number_changes_alike_on_both_sides_and_some_are_never_taught():
    rows = [("He sold three goats.", "Il a vendu trois chèvres.")]
    made = with_quantities(rows, "fr", False, 3000, Random(0))
    counts = [(re.fullmatch(r"He sold (\d{3}) goats\.", english), text) for english, text in made]
    taught = {found[1]: text for found, text in counts if found}
    assert len(taught) > 50
    for number, text in taught.items():
        assert text == f"Il a vendu {number} chèvres."
        assert not quantities.is_unseen([quantities.form([number], [], [])])


@pytest.mark.parametrize(
    ("output", "spelling", "right"),
    [
        ("It is 25 °C.", "25°C", True),
        ("It is -25 °C.", "25°C", False),
        ("I have 250 cats.", "25", False),
        ("I have one hundred twenty cats.", "twenty", False),
        ("I have twenty-one cats.", "twenty", False),
        ("有一百二十只猫", "二十", False),
        ("有二十只猫", "二十", True),
    ],
)
def test_a_check_does_not_accept_part_of_another_number(output, spelling, right):
    assert kinds.holds(output, [spelling]) is right


def test_a_teacher_gives_its_greedy_translations():
    teacher = bundled("en-zh")
    made = translate_many(teacher.checkpoint, ["The goat is very tired."])
    assert made == [("The goat is very tired.", teacher.translate(made[0][0], beam_size=1))]


def test_a_new_tokenizer_inherits_the_rows_of_the_tokens_that_it_shares():
    older = bundled("en-fr-classic").checkpoint
    sizes = {"source_vocab_size", "target_vocab_size"}
    layers = Layers(**older.config.architecture.model_dump(exclude=sizes))
    pieces = make_tokenizer([english for english, _ in SENTENCES], 330)
    new = new_model(pieces, layers, ("en", "fr"), older)
    ours, theirs = (saved.codec.target.tokens.index("▁the") for saved in (new, older))
    assert new.model.decoder.dense.weight[ours].equal(older.model.decoder.dense.weight[theirs])


def test_a_model_made_pair_with_other_digits_or_a_loop_is_dropped():
    assert pairs.is_sound(("She has 12 goats.", "她有12只山羊。"), chinese.CHARACTERS_PER_ENGLISH)
    for text in ("她有21只山羊。", "她有12只山羊只山羊只山羊。"):
        assert not pairs.is_sound(("She has 12 goats.", text), chinese.CHARACTERS_PER_ENGLISH)
