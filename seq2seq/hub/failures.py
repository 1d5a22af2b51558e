"""The Hub client's many exceptions, as one plain sentence each."""

from collections.abc import Iterator
from contextlib import contextmanager

import httpx2
from huggingface_hub import errors

from seq2seq.errors import HubError, Seq2SeqError

UNREACHABLE = "hub_unreachable"


@contextmanager
def plain_errors(repo: str, writing: bool = False) -> Iterator[None]:
    try:
        yield
    except Seq2SeqError:
        raise
    except errors.HfHubHTTPError as error:
        raise _refusal(error, repo, writing) from error
    except (httpx2.HTTPError, errors.OfflineModeIsEnabled) as error:
        raise HubError(f"The Hub did not answer for {repo}, or broke off.", UNREACHABLE) from error
    except OSError as error:
        raise HubError(f"Cannot store {repo}: {error.strerror or error}.") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:  # such as a proxy's HTML
        raise HubError(f"The answer for {repo} was not the Hub's.", UNREACHABLE) from error


def _refusal(error: errors.HfHubHTTPError, repo: str, writing: bool) -> HubError:
    status = error.response.status_code
    if status >= 500 or status == 429:
        return HubError(f"The Hub cannot serve {repo} just now (HTTP {status}).", UNREACHABLE)
    if writing:
        if status == 401:
            return HubError("The Hub wants a token that can write: run `hf auth login`.")
        reason = " ".join((error.server_message or f"HTTP {status}").split()).rstrip(".")
        kind = "hub_forbidden" if status in (402, 403) else None
        return HubError(f"The Hub refused to write {repo} ({reason}).", kind)
    if isinstance(error, errors.GatedRepoError):
        return HubError(f"{repo} is gated: its owner must grant access to it.", "hub_gated")
    if isinstance(error, errors.RevisionNotFoundError):
        return HubError(f"{repo} has no such revision.", "hub_revision")
    return HubError(f"{repo} is not on the Hub, or it is private.", "hub_missing")
