"""Uploading a checkpoint."""

from pathlib import Path

import huggingface_hub as hub

from seq2seq.checkpoint import folder as checkpoint
from seq2seq.errors import HubError
from seq2seq.hub.failures import plain_errors
from seq2seq.hub.names import repository_id


def logged_in_api() -> hub.HfApi:
    if not hub.get_token():
        raise HubError("Publishing needs a token that can write: run `hf auth login`.")
    return hub.HfApi()


def push_model(folder: Path, repo: str, private: bool = False) -> str:
    """Uploads the checkpoint's five files and nothing else in the folder. Gives its address."""
    repo = repository_id(repo)
    files = checkpoint.load(folder).files()
    api = logged_in_api()
    with plain_errors(repo, writing=True):
        url = api.create_repo(repo, private=private, exist_ok=True)
        refuse_if_public(api, repo, "model", private)
        additions = [hub.CommitOperationAdd(name, content) for name, content in files.items()]
        api.create_commit(repo, additions, commit_message="Upload a Seq2Seq Lens checkpoint")
    return str(url)


def refuse_if_public(api: hub.HfApi, repo: str, repo_type: str, private: bool) -> None:
    """Creating a repository that exists leaves its visibility as it was."""
    if private and not api.repo_info(repo, repo_type=repo_type).private:
        raise HubError(f"{repo} already exists and is public, so nothing was uploaded.")
