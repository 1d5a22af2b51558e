"""Downloading, with the real client and a stand-in Hub."""

import json
import time

import huggingface_hub
import pytest
from huggingface_hub import constants, file_download

from seq2seq import Seq2SeqError, Translator
from seq2seq.checkpoint import folder as checkpoint
from seq2seq.hub import download
from seq2seq.hub.names import parse_id
from tests.conftest import command
from tests.fake_hub import BAD_TOKEN
from tests.test_checkpoint import same_weights

REPO = "someone/numbers"


class Impatient:
    """Stands in for `time` in the client, which pauses between its tries."""

    def __getattr__(self, name):
        return (lambda seconds: None) if name == "sleep" else getattr(time, name)


@pytest.fixture(autouse=True)
def published(hub, toy, monkeypatch):
    monkeypatch.setattr(download, "RETRY_SECONDS", (0, 0))
    monkeypatch.setattr(file_download, "time", Impatient())
    hub.add(REPO, toy)


def changed_config(hub, **changes):
    config = json.loads(hub.repos[REPO]["config.json"])
    config["architecture"] |= changes.pop("architecture", {})
    hub.repos[REPO]["config.json"] = json.dumps(config | changes).encode()


def works(name=REPO):
    return Translator.from_pretrained(name).translate("two ten") == "deux dix"


@pytest.mark.parametrize("name", [REPO, f"{REPO}@v1"])
def test_a_model_loads_once_and_then_works_with_the_hub_down(hub, toy, name, caplog):
    assert same_weights(Translator.from_pretrained(name), Translator.from_pretrained(toy))
    for hub.fault in (None, "down", "html"):
        assert works(name)
    assert sorted(hub.downloads()) == sorted(checkpoint.FILES)  # and so not training-state.pt
    assert "(HTTP 503). Using the copy fetched earlier." in caplog.text


def test_a_silent_hub_is_given_up_on(hub, monkeypatch):
    assert works()
    monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 0.1)
    hub.fault = "silent"
    assert works()
    with pytest.raises(Seq2SeqError, match="did not answer"):
        works("someone/other")


def test_offline_mode_makes_no_request(hub, monkeypatch):
    assert works()
    hub.requests.clear()
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert works()
    with pytest.raises(Seq2SeqError, match="HF_HUB_OFFLINE"):
        works("someone/other")
    assert not hub.requests


def test_a_cached_commit_makes_no_request_and_a_new_commit_is_fetched(hub):
    first = hub.commit(REPO)
    Translator.from_pretrained(REPO)
    changed_config(hub, beam_size=2)
    assert Translator.from_pretrained(REPO).beam_size() == 2
    hub.requests.clear()
    assert Translator.from_pretrained(f"{REPO}@{first}").beam_size() == 1
    assert not hub.requests


@pytest.mark.parametrize("fault", ["quota", 403, 503, "cut"])
def test_a_new_commit_that_cannot_be_fetched_leaves_the_last_one_in_use(hub, fault):
    assert works()
    hub.repos[REPO]["model.safetensors"] += b" "
    hub.fault = fault
    assert works()
    hub.fault = "down"
    assert works()


def test_the_cache_is_the_one_that_hf_download_fills(hub):
    huggingface_hub.snapshot_download(REPO)
    before = hub.downloads()
    for hub.fault in ("down", None):
        assert works()
    assert hub.downloads() == before


@pytest.mark.parametrize("faults", [[503], ["cut"], [None, 503, "cut"]], ids=str)
def test_passing_trouble_at_the_cdn_is_retried(hub, faults):
    hub.passing = list(faults)
    assert works() and not hub.passing


def test_passing_trouble_at_the_hub_is_retried(hub):
    hub.passing_api = [502, 503]
    assert works()


def test_the_clients_download_timeout_decides_how_long_a_pause_may_be(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 0.3)
    hub.passing = [None, "slow"]
    assert works()
    assert hub.downloads().count("model.safetensors") > 1


@pytest.mark.usefixtures("logged_in")
def test_a_renamed_private_model_loads_and_the_cdn_never_sees_the_token(hub):
    hub.renamed["someone/old-name"] = REPO
    hub.private.add(REPO)
    assert works("someone/old-name")
    assert {token for _, _, token in hub.cdn_requests} == {None}


def test_an_expired_token_stops_only_what_needs_it(hub, toy, monkeypatch):
    for name in ("someone/cached", "someone/secret"):
        hub.add(name, toy)
        hub.private.add(name)
    monkeypatch.setenv("HF_TOKEN", "hf_host")
    assert works("someone/cached")
    monkeypatch.setenv("HF_TOKEN", BAD_TOKEN)
    assert works(REPO) and works("someone/cached")
    with pytest.raises(Seq2SeqError, match=r"not accept your token.*hf auth login"):
        works("someone/secret")


@pytest.mark.parametrize(
    ("address", "revision"),
    [
        (f"https://huggingface.co/{REPO}", None),
        (f" huggingface.co/{REPO}/ ", None),
        (f"https://hf.co/{REPO}?library=x#usage", None),
        (f"https://huggingface.co/{REPO}.git", None),
        (f"https://huggingface.co/{REPO}/tree/v1", "v1"),
        (f"https://huggingface.co/{REPO}/blob/main/config.json", None),
        (f"hf://{REPO}@v1", "v1"),
        (f"{REPO}@refs/pr/2", "refs/pr/2"),
    ],
)
def test_an_address_names_its_repository(address, revision):
    assert parse_id(address) == (REPO, revision)


@pytest.mark.parametrize(
    "name", [f"https://elsewhere.invalid/{REPO}", f"https://huggingface.co/spaces/{REPO}", "a/b/c"]
)
def test_other_addresses_are_refused(name):
    with pytest.raises(Seq2SeqError, match="not a Hub id"):
        parse_id(name)


def test_the_command_takes_a_pasted_address_and_huge_timeouts_from_the_environment(hub):
    env = dict.fromkeys(("HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"), "999999999")
    done = command("translate", stdin=b"two\n", env=env | {"SEQ2SEQ_MODEL": f"{hub.url}/{REPO}"})
    assert (done.stdout, done.stderr) == (b"deux\n", b"")


def test_progress_reaches_the_total():
    reports = []
    download.fetch(REPO, download.Access(on_progress=lambda *report: reports.append(report)))
    assert reports == sorted(reports) and reports[0][0] < reports[-1][0] == reports[-1][1]


def fault(name):
    return lambda hub: setattr(hub, "fault", name)


@pytest.mark.parametrize(
    ("name", "spoil", "message"),
    [
        ("someone/nothing", fault(None), "not on the Hub"),
        ("some one/x", fault(None), "not a Hub id"),
        (f"{REPO}@v9", fault(None), "no such revision"),
        (REPO, lambda hub: hub.private.add(REPO), "private"),
        (REPO, lambda hub: hub.gated.add(REPO), "gated"),
        (REPO, lambda hub: hub.edit(REPO, "config.json", b'{"model_type": "t5"}'), "another kind"),
        (REPO, lambda hub: hub.repos[REPO].pop("config.json"), "another kind"),
        (REPO, lambda hub: hub.edit(REPO, "model.safetensors", b"half"), "cut off"),
        (REPO, lambda hub: changed_config(hub, format_version=7), "upgrade"),
        (REPO, fault("cut"), "broke off"),
        (REPO, fault("down"), "503"),
        (REPO, fault(503), "503"),
        (REPO, fault(403), r"127.0.0.1 refused to send .*403"),
        (REPO, fault("quota"), "quota.*Monthly download limit"),
        (REPO, fault("html"), "not the Hub's"),
    ],
)
def test_each_failure_is_one_sentence_and_does_not_last(hub, toy, name, spoil, message):
    spoil(hub)
    with pytest.raises(Seq2SeqError, match=message) as caught:
        Translator.from_pretrained(name)
    assert "\n" not in str(caught.value)
    hub.fault, hub.private, hub.gated = None, set(), set()
    hub.add(REPO, toy)
    assert works()
