"""Hub ids."""

import re

from seq2seq.errors import HubError

_NAME = r"\w(?:[\w.-]{0,94}\w)?"
_HUB_ID = re.compile(rf"({_NAME}/{_NAME})(?:@(\w[\w./-]{{0,99}}))?", re.ASCII)


def parse_id(name: str) -> tuple[str, str]:
    """`user/repo[@revision]` -> the repository and the revision."""
    found = _HUB_ID.fullmatch(name)
    if not found or ".." in name or "--" in found[1] or found[1].endswith(".git"):
        raise HubError(
            f"{name[:100]!r} is not a Hub id, which looks like user/repo or user/repo@revision.",
            "hub_id",
        )
    return found[1], found[2] or "main"


def repository_id(name: str) -> str:
    """An id that can be published to: it has no revision."""
    repo, _ = parse_id(name)
    if repo != name:
        raise HubError(f"Give the repository without a revision: {repo}.", "hub_id")
    return repo
