"""`push` and `deploy`, with the real client and a stand-in Hub."""

import shutil
import subprocess

import pytest
import yaml

from benchmarks.harness import ROOT
from seq2seq import Seq2SeqError, Translator
from seq2seq.checkpoint import folder as checkpoint
from seq2seq.classroom.exporting import export_html
from seq2seq.cli.commands import app
from seq2seq.hub.publish import push_model
from seq2seq.hub.space import deploy_space, deploy_static, stage_space
from seq2seq.hub.staging import space_files
from tests.fake_hub import BAD_TOKEN
from tests.opt_in import real_hub
from tests.test_checkpoint import same_weights

pytestmark = pytest.mark.usefixtures("hub", "logged_in")
MODEL, SPACE = "someone/new", "someone/lens"


def front_matter(files):
    return yaml.safe_load(files["README.md"].split(b"---")[1])


def test_a_pushed_model_loads_back_identical(hub, toy):
    assert push_model(toy, MODEL, private=True) == f"{hub.url}/{MODEL}"
    assert hub.repos[MODEL] == {name: (toy / name).read_bytes() for name in checkpoint.FILES}
    assert hub.repos[MODEL]["model.safetensors"] in hub.large.values()
    assert front_matter(hub.repos[MODEL])["pipeline_tag"] == "translation"
    assert hub.private == {MODEL}
    assert same_weights(Translator.from_pretrained(MODEL), Translator.from_pretrained(toy))


def test_nothing_is_made_public_unasked(hub, toy):
    hub.private_by_default.add("firm")
    push_model(toy, "firm/model")
    deploy_space("firm/space", "en-zh")
    push_model(toy, MODEL)
    assert hub.private == {"firm/model", "firm/space"}
    with pytest.raises(Seq2SeqError, match="is public"):
        push_model(toy, MODEL, private=True)


def test_push_replaces_only_what_it_wrote(hub, toy):
    push_model(toy, MODEL)
    hub.edit(MODEL, "notes.txt", b"Mine.")
    hub.edit(MODEL, ".gitattributes", b"*.model lfs", hub.titles[MODEL, "config.json"])
    push_model(toy, MODEL)
    hub.edit(MODEL, "README.md", b"Thanks to my class.")
    before = dict(hub.repos[MODEL])
    with pytest.raises(Seq2SeqError, match=r"did not write \(README.md\).*--overwrite"):
        push_model(toy, MODEL)
    assert hub.repos[MODEL] == before
    push_model(toy, MODEL, overwrite=True)
    assert hub.repos[MODEL] == before | {"README.md": (toy / "README.md").read_bytes()}
    assert {"notes.txt", ".gitattributes"} < set(before)


def test_push_follows_a_renamed_repository(hub, toy):
    push_model(toy, MODEL)
    hub.renamed["someone/old"] = MODEL
    assert push_model(toy, "someone/old").endswith(MODEL)
    assert list(hub.repos) == [MODEL]


@pytest.mark.parametrize(
    ("top", "reason"), [("license: mitt", '"license" must be one of'), ("tags: [a", "expected")]
)
def test_a_rejected_card_is_explained_before_anything_is_made(hub, toy, tmp_path, top, reason):
    mine = shutil.copytree(toy, tmp_path / "mine")
    (mine / "README.md").write_text(f"---\n{top}\n---\nMy model.\n", encoding="utf-8")
    with pytest.raises(Seq2SeqError, match=f"README.md: .*{reason}"):
        push_model(mine, MODEL)
    assert not hub.repos


@pytest.mark.parametrize(
    ("token", "fault", "message"),
    [
        ("", None, "needs a token"),
        (BAD_TOKEN, None, "not accept your token"),
        ("hf_host", "down", "503"),
        ("hf_host", 403, "refused to write"),
    ],
)
def test_a_failed_push_names_its_cause(hub, toy, monkeypatch, token, fault, message):
    monkeypatch.setenv("HF_TOKEN", token)
    hub.fault = fault
    with pytest.raises(Seq2SeqError, match=message):
        push_model(toy, MODEL)


def test_the_check_for_the_real_hub_passes_on_the_stand_in_and_cleans_up(hub, tmp_path):
    real_hub.check(MODEL, tmp_path)
    assert hub.created and not hub.repos


def test_deploy_uploads_only_the_allow_list(hub, toy, tmp_path):
    mine = shutil.copytree(toy, tmp_path / "mine")
    (mine / "secret.env").write_text("TOKEN=1", encoding="utf-8")
    assert deploy_space(SPACE, str(mine)) == f"{hub.url}/spaces/{SPACE}"
    files = hub.repos[SPACE]
    top = {"app.py", "README.md", "LICENSE", "requirements.txt", "seq2seq", "checkpoints", "models"}
    assert {path.split("/")[0] for path in files} == top
    assert {p for p in files if "/mine/" in p} == {f"models/mine/{n}" for n in checkpoint.FILES}
    assert (hub.created[0]["sdk"], hub.created[0]["hardware"]) == ("gradio", "zero-a10g")
    assert files["app.py"].startswith(b"import spaces") and b"@spaces.GPU" in files["app.py"]
    assert files["requirements.txt"].startswith(b"torch==2.13.0\n")
    assert files["requirements.txt"].count(b"torch") == 1
    assert front_matter(files)["python_version"] == "3.12.12"
    assert len(front_matter(files)["short_description"]) <= 60

    deploy_space(SPACE, "en-zh")
    assert not [path for path in files if path.startswith("models/")]


def test_a_cpu_space_follows_the_projects_own_versions():
    files = space_files("en-zh", zerogpu=False)
    python = (ROOT / ".python-version").read_text(encoding="utf-8").strip()
    assert front_matter(files)["python_version"] == python
    assert files["requirements.txt"].splitlines()[1:] == (
        (ROOT / "requirements.txt").read_bytes().splitlines()
    )
    assert b"spaces" not in files["app.py"]


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="it needs the list of tracked files")
def test_every_file_that_the_package_uses_is_staged():
    tracked = subprocess.check_output(["git", "ls-files", "seq2seq"], cwd=ROOT, text=True).split()
    used = {path for path in tracked if not path.endswith((".d.ts", "py.typed"))}
    assert used and used <= set(space_files("en-zh", zerogpu=True))


@pytest.mark.parametrize(
    ("present", "asked", "after"),
    [
        ("zero-a10g", None, "zero-a10g"),
        ("zero-a10g", "cpu", "cpu-basic"),
        ("cpu-basic", None, "cpu-basic"),
        ("cpu-basic", "zerogpu", "zero-a10g"),
        ("cpu-upgrade", "cpu", "cpu-upgrade"),
    ],
)
def test_the_files_match_the_hardware_that_the_space_will_have(hub, present, asked, after):
    hub.repos[SPACE], hub.hardware[SPACE] = {}, present
    deploy_space(SPACE, "en-zh", asked)
    assert hub.hardware[SPACE] == after
    assert (b"@spaces.GPU" in hub.repos[SPACE]["app.py"]) == (after == "zero-a10g")


def test_deploy_leaves_another_app_alone(hub):
    hub.edit(SPACE, "app.py", b"print('my chatbot')")
    hub.hardware[SPACE] = "cpu-basic"
    with pytest.raises(Seq2SeqError, match=r"app\.py.*--overwrite"):
        deploy_space(SPACE, "en-zh", "zerogpu")
    assert (hub.hardware[SPACE], list(hub.repos[SPACE])) == ("cpu-basic", ["app.py"])


@pytest.mark.parametrize("exists", [False, True])
@pytest.mark.parametrize(
    ("hardware", "other", "advice"),
    [("cpu", "zero-a10g", "paid plan.*zerogpu"), ("zerogpu", "cpu-basic", "verified.*30 days")],
)
def test_a_refusing_plan_is_explained(hub, exists, hardware, other, advice):
    if exists:
        hub.repos[SPACE], hub.hardware[SPACE] = {}, other
    hub.fault = "plan"
    with pytest.raises(Seq2SeqError, match=f"subscription is required.*{advice}"):
        deploy_space(SPACE, "en-zh", hardware)
    assert not hub.repos.get(SPACE)


def test_a_hub_model_is_named_not_copied_and_staging_overwrites_nothing(hub, toy, tmp_path):
    hub.add(MODEL, toy)
    stage_space(tmp_path, SPACE, MODEL, "cpu")
    assert MODEL in (tmp_path / "README.md").read_text(encoding="utf-8")
    assert not (tmp_path / "models").exists()
    with pytest.raises(Seq2SeqError, match="not an empty folder"):
        stage_space(tmp_path, SPACE, "en-fr", "cpu")


def deploy(*options):
    app(["deploy", SPACE, *map(str, options)], standalone_mode=False)


def test_a_static_space_is_the_exported_page_and_needs_no_plan(hub, toy, tmp_path, capfd):
    hub.fault = "plan"
    lesson = ["--static", "--text", "two ten", "ten", "--model", toy, "--exercise", "none"]
    deploy(*lesson, "--dry-run", tmp_path)
    assert not hub.requests
    deploy(*lesson)
    assert capfd.readouterr().out.split() == [str(tmp_path), f"{hub.url}/spaces/{SPACE}"]
    files = hub.repos[SPACE]
    assert files["index.html"].decode() == export_html(["two ten", "ten"], toy, exercises=[])
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()}.items() <= files.items()
    assert front_matter(files).items() >= {"sdk": "static", "app_file": "index.html"}.items()
    assert (hub.sdks[SPACE], hub.hardware[SPACE], hub.private) == ("static", None, set())


def test_a_static_space_is_updated_but_an_edited_one_is_left_alone(hub):
    deploy_static(SPACE, lambda: "First.", private=True)
    deploy_static(SPACE, lambda: "Second.")
    assert (hub.repos[SPACE]["index.html"], hub.private) == (b"Second.", {SPACE})
    hub.edit(SPACE, "index.html", b"Mine.")
    with pytest.raises(Seq2SeqError, match=r"index\.html.*--overwrite"):
        deploy_static(SPACE, lambda: "Third.")
    assert hub.repos[SPACE]["index.html"] == b"Mine."


@pytest.mark.parametrize(
    ("sdk", "options", "message"),
    [
        ("gradio", ["--static"], "is a gradio Space"),
        ("static", [], "add --static"),
        ("static", ["--static", "--hardware", "cpu"], "not both"),
        ("gradio", ["--text", "Hi."], "need --static"),
        ("gradio", ["--model", "en-fr", "--model", "en-zh"], "need --static"),
    ],
)
def test_static_and_live_are_not_mixed_up(hub, sdk, options, message):
    hub.repos[SPACE], hub.sdks[SPACE] = {}, sdk
    with pytest.raises(Seq2SeqError, match=message):
        deploy(*options)
    assert not hub.repos[SPACE]
