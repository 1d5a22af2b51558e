"""Uploading files to a repository, without replacing or exposing anything unasked."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import huggingface_hub as hub
import yaml

from seq2seq.checkpoint import folder as checkpoint
from seq2seq.errors import HubError
from seq2seq.hub.failures import MISSING, one_line, plain_errors
from seq2seq.hub.names import repository_id

# A file is known to be ours by the title of its last commit, so these must never change.
_COMMIT_TITLES = {"model": "Upload a Seq2Seq Lens checkpoint", "space": "Deploy Seq2Seq Lens"}
_BLANK_CARD = (checkpoint.CARD, "initial commit")  # what the Hub puts in a new repository
_HUBS_OWN = ".gitattributes"  # which the Hub may edit as a part of our commit


@dataclass(frozen=True)
class Repository:
    """A repository as it was found before the upload. It may not exist yet."""

    id: str
    type: str
    exists: bool
    private: bool  # asked for. False leaves the choice to the account's own default
    ours: frozenset[str] = frozenset()  # the files that an earlier upload wrote
    others: frozenset[str] = frozenset()
    sdk: str | None = None  # a Space's kind, such as "gradio" or "static"

    @classmethod
    def find(cls, repo: str, repo_type: str, private: bool) -> "Repository":
        if not hub.get_token():
            raise HubError("Publishing needs a token that can write: run `hf auth login`.")
        try:
            with plain_errors(repo):
                info = hub.repo_info(repo, repo_type=repo_type)
        except HubError as error:
            if error.kind == MISSING:
                return cls(repo, repo_type, exists=False, private=private)
            raise
        if private and not info.private:
            raise HubError(f"{repo} already exists and is public, so nothing was uploaded.")
        with plain_errors(repo):
            tree = hub.list_repo_tree(info.id, repo_type=repo_type, recursive=True, expand=True)
            titles = {
                file.path: file.last_commit.title if file.last_commit else None
                for file in tree
                if isinstance(file, hub.RepoFile) and file.path != _HUBS_OWN
            }
        ours = frozenset(
            path
            for path, title in titles.items()
            if title == _COMMIT_TITLES[repo_type] or (path, title) == _BLANK_CARD
        )
        sdk = info.sdk if isinstance(info, hub.SpaceInfo) else None
        # A repository that was renamed answers with its new id.
        return cls(info.id, repo_type, True, private, ours, frozenset(titles) - ours, sdk)

    def check(self, files: Mapping[str, bytes], overwrite: bool) -> None:
        """Refuses, while nothing has been changed, what could not or should not be uploaded."""
        if not overwrite and (clashes := sorted(self.others.intersection(files))):
            named = ", ".join(clashes[:3]) + (" and more" if len(clashes) > 3 else "")
            raise HubError(
                f"{self.id} holds files that this command did not write ({named}), so nothing "
                "was uploaded; add --overwrite to replace them."
            )
        with plain_errors(self.id, writing=True):
            try:
                hub.RepoCard(files[checkpoint.CARD].decode("utf-8-sig")).validate(self.type)
            except (ValueError, yaml.YAMLError) as error:
                raise HubError(
                    f"The Hub will not take the top of {checkpoint.CARD}: {one_line(error)}."
                ) from error

    def create(self, **options: Any) -> None:
        with plain_errors(self.id, writing=True):
            hub.create_repo(self.id, repo_type=self.type, private=self.private or None, **options)

    def upload(self, files: Mapping[str, bytes]) -> str:
        """One commit, which also removes what earlier uploads left. Gives the address."""
        operations: list[hub.CommitOperation] = [
            *(hub.CommitOperationAdd(path, content) for path, content in files.items()),
            *(hub.CommitOperationDelete(path) for path in sorted(self.ours.difference(files))),
        ]
        with plain_errors(self.id, writing=True):
            commit = hub.create_commit(
                self.id, operations, repo_type=self.type, commit_message=_COMMIT_TITLES[self.type]
            )
        return str(commit.repo_url)


def push_model(folder: Path, repo: str, private: bool = False, overwrite: bool = False) -> str:
    """Uploads the checkpoint's five files and nothing else in the folder. Gives its address."""
    repo = repository_id(repo)
    files = checkpoint.load(folder).files()
    repository = Repository.find(repo, "model", private)
    repository.check(files, overwrite)
    if not repository.exists:
        repository.create()
    return repository.upload(files)
