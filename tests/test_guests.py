"""Hub models that a visitor names: what they can reach, and how much they may hold."""

import io
import threading
from concurrent.futures import wait

import pytest
import sentencepiece

from seq2seq import Seq2SeqError, Translator
from seq2seq.checkpoint import folder as checkpoint
from seq2seq.hub import download
from seq2seq.text.codec import TextCodec
from seq2seq.ui import guests, shelf
from tests.hostile import endless
from tests.test_hub import REPO, changed_config


@pytest.fixture(autouse=True)
def published(hub, toy, monkeypatch):
    monkeypatch.setattr(download, "RETRY_SECONDS", ())
    hub.add(REPO, toy)


@pytest.fixture
def models(toy):
    return shelf.Shelf(str(toy))


def visit(models, name):
    found = models.get(name)
    if isinstance(found, shelf.Loading):
        wait([found.future])
    return models.get(name)


@pytest.mark.usefixtures("logged_in")
def test_a_visitor_gets_neither_the_hosts_token_nor_its_cache(hub, models):
    hub.private.add(REPO)
    Translator.from_pretrained(REPO)
    hub.requests.clear()
    for hub.fault in (None, "down"):
        with pytest.raises(Seq2SeqError):
            visit(models, REPO)
    hub.fault, hub.private = None, set()
    assert visit(models, REPO).translate("two") == "deux"
    assert {token for _, _, token in hub.requests} == {None}


def test_a_model_that_has_turned_private_is_not_served_from_the_cache(hub, toy, models):
    visit(models, REPO)
    hub.private.add(REPO)
    with pytest.raises(Seq2SeqError, match="private"):
        visit(shelf.Shelf(str(toy)), REPO)


def test_a_visitor_cannot_name_a_folder(toy, models, monkeypatch):
    monkeypatch.chdir(toy.parent.parent)
    for name in (str(toy), f"{toy.parent.name}/{toy.name}", f"./{toy.parent.name}/{toy.name}"):
        with pytest.raises(Seq2SeqError, match="Hub"):
            visit(models, name)
    assert models.default == "numbers (local)"


def test_an_id_and_its_address_are_one_model(models):
    assert visit(models, f"https://huggingface.co/{REPO}") is models.get(REPO)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda hub: setattr(hub, "fault", "huge"), "limit is 100 MB"),
        (lambda hub: changed_config(hub, architecture={"num_hiddens": 8000}), "limit is 100 MB"),
        (
            lambda hub: changed_config(hub, architecture={"target_vocab_size": 1_000_000}),
            "has 1,000,000 tokens; the limit is 100,000",
        ),
        (lambda hub: hub.edit(REPO, "tokenizer.model", bytes(4_100_000)), "limit is 4 MB"),
    ],
)
def test_sizes_are_checked_before_weights_are_fetched(hub, models, spoil, message):
    spoil(hub)
    with pytest.raises(Seq2SeqError, match=message):
        visit(models, REPO)
    assert set(hub.downloads()) <= {"config.json"}


def test_a_very_long_token_is_refused(hub, models):
    hub.repos[REPO] = endless(word_bytes=257).files()
    with pytest.raises(Seq2SeqError, match="257 bytes; the limit is 256"):
        visit(models, REPO)


def test_a_tokenizer_that_can_inflate_text_is_refused(hub, models, tmp_path):
    rules, serialized = tmp_path / "rules.tsv", io.BytesIO()
    rules.write_text("61\t" + "62 " * 999 + "62\n", encoding="ascii")  # a -> a thousand b's
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(["b c d"]),
        model_writer=serialized,
        normalization_rule_tsv=str(rules),
        model_type="char",
        minloglevel=2,
        **{"pad_id": 0, "unk_id": 1, "bos_id": 2, "eos_id": 3},
    )
    config = endless().config
    architecture = config.architecture.model_copy(update={"source_vocab_size": 8})
    config = type(config)(architecture=architecture)
    codec = TextCodec(config, serialized.getvalue())
    assert len(codec.source.encode("a")) > 1000
    hub.repos[REPO] = checkpoint.Checkpoint(config, architecture.build(), codec).files()
    with pytest.raises(Seq2SeqError, match="rewrites text"):
        visit(models, REPO)


def test_a_weights_file_that_lists_a_crowd_of_tensors_is_not_opened(hub, models):
    hub.edit(REPO, "model.safetensors", (200_000).to_bytes(8, "little") + b"{" * 200_000)
    with pytest.raises(Seq2SeqError, match="not this kind of model's"):
        visit(models, REPO)


def test_guests_are_bounded_in_memory_and_on_disk(hub, toy, models, monkeypatch):
    size = sum((toy / name).stat().st_size for name in checkpoint.FILES)
    monkeypatch.setattr(guests, "MAX_CACHE_BYTES", 2.5 * size)
    monkeypatch.setattr(shelf, "MAX_HUB_MODELS", 2)
    names = [f"someone/model-{number}" for number in range(3)]
    for name in names:
        hub.add(name, toy)
        visit(models, name)
    kept = {path.parents[2].name[-1] for path in guests.cache().rglob("*.safetensors")}
    assert kept == {"1", "2"}
    assert [isinstance(models.get(name), Translator) for name in names[1:]] == [True, True]
    assert isinstance(models.get(names[0]), shelf.Loading)
    visit(models, names[0])


def test_a_dropped_model_counts_for_as_long_as_a_request_holds_it(hub, toy, models, monkeypatch):
    parameters = checkpoint.load(toy).config.architecture.count_parameters()
    monkeypatch.setattr(shelf, "MAX_HUB_PARAMETERS", 1.5 * parameters)
    hub.add("someone/second", toy)
    in_use = visit(models, REPO)
    with pytest.raises(Seq2SeqError, match="in use"):
        visit(models, "someone/second")
    del in_use
    assert visit(models, "someone/second").translate("two") == "deux"


def test_a_download_that_drags_on_is_reported_and_few_run_at_once(models, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(guests, "download", lambda name, report: release.wait(30))
    try:
        assert isinstance(models.get("a/first"), shelf.Loading)
        models.get("a/second")
        with pytest.raises(Seq2SeqError, match="Other models are downloading"):
            models.get("a/third")
        monkeypatch.setattr(shelf, "MAX_LOADING_SECONDS", 0)
        with pytest.raises(Seq2SeqError, match="took over"):
            models.get("a/first")
    finally:
        release.set()
