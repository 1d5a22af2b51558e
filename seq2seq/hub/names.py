"""Hub ids."""

import re

from seq2seq.errors import HubError

_NAME = r"\w(?:[\w.-]{0,94}\w)?"
_HUB_ID = re.compile(rf"({_NAME}/{_NAME})(?:@(\w[\w./-]{{0,99}}))?", re.ASCII)


def parse_id(name: str, repo_type: str = "model") -> tuple[str, str | None]:
    """`user/repo[@revision]`, or the address of its page -> the repository and the revision."""
    short = name.strip()
    if short.partition("@")[0].count("/") > 1:
        short = _from_address(short, repo_type)
    found = _HUB_ID.fullmatch(short)
    if not found or ".." in short or "--" in found[1] or found[1].endswith(".git"):
        raise HubError(
            f"{name[:100]!r} is not a Hub id, which looks like user/repo or user/repo@revision, "
            f"nor the address of a {repo_type} on the Hub.",
            "hub_id",
        )
    return found[1], found[2]


def _from_address(address: str, repo_type: str) -> str:
    """The id in the address, or nothing. The address itself is never visited."""
    from huggingface_hub import constants, parse_hf_uri

    try:
        found = parse_hf_uri(address.removesuffix(".git"), constants.ENDPOINT)
    except ValueError:
        return ""
    if found.type != repo_type:
        return ""
    return found.id if found.revision in (None, "main") else f"{found.id}@{found.revision}"


def repository_id(name: str, repo_type: str = "model") -> str:
    """An id that can be published to: it has no revision."""
    repo, revision = parse_id(name, repo_type)
    if revision:
        raise HubError(f"Give the repository without a revision: {repo}.", "hub_id")
    return repo
