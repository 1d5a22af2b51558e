import json
import shutil
from dataclasses import replace

import pytest
import yaml

from seq2seq import Seq2SeqError, Translator
from seq2seq.checkpoint import folder as checkpoint
from seq2seq.hub import download
from seq2seq.hub.publish import push_model
from seq2seq.hub.space import deploy_space, stage_space
from seq2seq.ui import shelf
from tests.conftest import command
from tests.test_checkpoint import same_weights

REPO = "someone/numbers"


@pytest.fixture(autouse=True)
def published(hub, toy, monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", 1)
    hub.add(REPO, toy)


@pytest.fixture
def logged_in(monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_host")


def visit(name, models=None):
    found = (models or shelf.Shelf("en-zh")).get(name)
    return found.future.result() if isinstance(found, shelf.Loading) else found


def changed_config(hub, **changes):
    config = json.loads(hub.repos[REPO]["config.json"])
    config["architecture"] |= changes.pop("architecture", {})
    hub.repos[REPO]["config.json"] = json.dumps(config | changes).encode()


@pytest.mark.parametrize("name", [REPO, f"{REPO}@v1"])
def test_a_model_loads_once_and_then_works_with_the_hub_down(hub, toy, name):
    assert same_weights(Translator.from_pretrained(name), Translator.from_pretrained(toy))
    for hub.fault in (None, "down", "html", "silent"):
        assert Translator.from_pretrained(name).translate("two ten") == "deux dix"
    assert len(hub.downloads()) == 5  # and so not training-state.pt


def test_a_cached_commit_makes_no_request_and_a_new_commit_is_fetched(hub):
    first = hub.commit(REPO)
    Translator.from_pretrained(REPO)
    changed_config(hub, beam_size=2)
    assert Translator.from_pretrained(REPO).beam_size() == 2
    hub.requests.clear()
    assert Translator.from_pretrained(f"{REPO}@{first}").beam_size() == 1
    assert not hub.requests


def test_the_command_takes_a_hub_id_from_the_environment():
    assert command("translate", stdin=b"two\n", env={"SEQ2SEQ_MODEL": REPO}).stdout == b"deux\n"


def test_progress_reaches_the_total():
    reports = []
    download.fetch(REPO, download.HOST, lambda *report: reports.append(report))
    assert reports == sorted(reports) and reports[0][0] < reports[-1][0] == reports[-1][1]


@pytest.mark.parametrize(
    ("name", "spoil", "message"),
    [
        ("someone/nothing", lambda hub: None, "not on the Hub"),
        ("some one/x", lambda hub: None, "not a Hub id"),
        (f"{REPO}@v9", lambda hub: None, "no such revision"),
        (REPO, lambda hub: hub.private.add(REPO), "private"),
        (REPO, lambda hub: hub.gated.add(REPO), "gated"),
        (
            REPO,
            lambda hub: hub.repos[REPO].update({"config.json": b'{"model_type": "t5"}'}),
            "another kind",
        ),
        (REPO, lambda hub: hub.repos[REPO].pop("config.json"), "another kind"),
        (REPO, lambda hub: hub.repos[REPO].update({"model.safetensors": b"half"}), "cut off"),
        (REPO, lambda hub: changed_config(hub, format_version=7), "upgrade"),
        (REPO, lambda hub: setattr(hub, "fault", "cut"), "broke off"),
        (REPO, lambda hub: setattr(hub, "fault", "stalls"), "did not answer"),
        (REPO, lambda hub: setattr(hub, "fault", "silent"), "did not answer"),
        (REPO, lambda hub: setattr(hub, "fault", "down"), "503"),
        (REPO, lambda hub: setattr(hub, "fault", "html"), "not the Hub's"),
    ],
)
def test_each_failure_is_one_sentence_and_caches_nothing(hub, name, spoil, message):
    spoil(hub)
    with pytest.raises(Seq2SeqError, match=message) as caught:
        Translator.from_pretrained(name)
    assert "\n" not in str(caught.value)
    assert not list(download.HOST.cache.parent.rglob("*.safetensors"))


@pytest.mark.usefixtures("logged_in")
def test_a_visitor_gets_neither_the_hosts_token_nor_its_cache(hub):
    hub.private.add(REPO)
    Translator.from_pretrained(REPO)
    hub.requests.clear()
    for hub.fault in (None, "down"):
        with pytest.raises(Seq2SeqError):
            visit(REPO)
    hub.fault, hub.private = None, set()
    assert visit(REPO).translate("two") == "deux"
    assert {token for _, _, token in hub.requests} == {None}


def test_a_visitor_cannot_name_a_folder(toy, monkeypatch):
    monkeypatch.chdir(toy.parent.parent)
    for name in (str(toy), f"{toy.parent.name}/{toy.name}", f"./{toy.parent.name}/{toy.name}"):
        with pytest.raises(Seq2SeqError, match="Hub"):
            visit(name)
    assert shelf.Shelf(str(toy)).default == "numbers (local)"


@pytest.mark.parametrize("by_config", [True, False])
def test_size_is_checked_before_weights_are_fetched(hub, by_config):
    if by_config:
        changed_config(hub, architecture={"num_hiddens": 8000})
    else:
        hub.fault = "huge"
    with pytest.raises(Seq2SeqError, match="limit is 100 MB"):
        visit(REPO)
    assert [path.rsplit("/", 1)[1] for path in hub.downloads()] == ["config.json"]


def test_visitors_models_are_bounded_in_memory_and_on_disk(hub, toy, monkeypatch):
    size = sum((toy / name).stat().st_size for name in checkpoint.FILES)
    monkeypatch.setattr(download, "VISITOR", replace(download.VISITOR, max_cache_bytes=2.5 * size))
    models, names = shelf.Shelf("en-zh"), [f"someone/model-{number}" for number in range(6)]
    for name in names:
        hub.add(name, toy)
        visit(name, models)
    assert list(models._from_hub) == names[-shelf.MAX_HUB_MODELS :]
    assert len(list(download.VISITOR.cache.rglob("*.safetensors"))) == 2


@pytest.mark.usefixtures("logged_in")
def test_a_pushed_model_loads_back_identical(hub, toy):
    push_model(toy, "someone/new", private=True)
    assert hub.repos["someone/new"] == {
        name: (toy / name).read_bytes() for name in checkpoint.FILES
    }
    assert b"pipeline_tag: translation" in hub.repos["someone/new"]["README.md"]
    assert same_weights(Translator.from_pretrained("someone/new"), Translator.from_pretrained(toy))
    with pytest.raises(Seq2SeqError, match="is public"):
        push_model(toy, REPO, private=True)


@pytest.mark.usefixtures("logged_in")
def test_deploy_uploads_only_the_allow_list(hub, toy, tmp_path):
    mine = shutil.copytree(toy, tmp_path / "mine")
    (mine / "secret.env").write_text("TOKEN=1", encoding="utf-8")
    deploy_space("someone/lens", str(mine), "zerogpu")
    files = hub.repos["someone/lens"]
    top = {"app.py", "README.md", "LICENSE", "requirements.txt", "seq2seq", "checkpoints", "models"}
    assert {path.split("/")[0] for path in files} == top
    assert {p for p in files if "mine" in p} == {f"models/mine/{n}" for n in checkpoint.FILES}
    assert (hub.created[0]["sdk"], hub.created[0]["hardware"]) == ("gradio", "zero-a10g")
    assert files["app.py"].startswith(b"import spaces") and b"@spaces.GPU" in files["app.py"]
    assert files["requirements.txt"].startswith(b"torch==2.11.0\n")
    front = yaml.safe_load(files["README.md"].split(b"---")[1])
    assert front["python_version"] == "3.12.12" and len(front["short_description"]) <= 60


@pytest.mark.usefixtures("logged_in")
def test_a_refusing_plan_is_explained(hub):
    hub.fault = "plan"
    with pytest.raises(Seq2SeqError, match=r"paid plan.*zerogpu"):
        deploy_space("someone/lens", "en-fr", "cpu")


def test_a_hub_model_is_named_not_copied_and_staging_overwrites_nothing(tmp_path):
    stage_space(tmp_path, "someone/lens", REPO, "cpu")
    assert REPO in (tmp_path / "README.md").read_text(encoding="utf-8")
    assert not (tmp_path / "models").exists()
    with pytest.raises(Seq2SeqError, match="not an empty folder"):
        stage_space(tmp_path, "someone/lens", "en-fr", "cpu")
