"""The Hub client's many exceptions, as one plain sentence each."""

from collections.abc import Iterator
from contextlib import contextmanager

import httpx2
from huggingface_hub import errors

from seq2seq.errors import HubError, Seq2SeqError

UNREACHABLE = "hub_unreachable"
FAILING = "hub_failing"
BAD_TOKEN = "hub_token"
QUOTA = "hub_quota"
FORBIDDEN = "hub_forbidden"
MISSING = "hub_missing"
_REASON_CHARACTERS = 300
# The client's outer errors, whose cause says what went wrong.
_WRAPPERS = (errors.LocalEntryNotFoundError, errors.DryRunError, RuntimeError)


@contextmanager
def plain_errors(repo: str, writing: bool = False) -> Iterator[None]:
    try:
        yield
    except Seq2SeqError:
        raise
    except (httpx2.HTTPError, OSError, RuntimeError, ValueError, LookupError, TypeError) as error:
        raise _explain(error, repo, writing) from error


def one_line(reason: object) -> str:
    return " ".join(str(reason).split())[:_REASON_CHARACTERS].rstrip(".")


def _explain(error: BaseException, repo: str, writing: bool) -> HubError:
    if isinstance(error, _WRAPPERS) and error.__cause__:
        return _explain(error.__cause__, repo, writing)
    if isinstance(error, errors.HfHubHTTPError):
        return _refusal(error, repo, writing)
    if isinstance(error, errors.OfflineModeIsEnabled):
        return HubError(f"HF_HUB_OFFLINE is set, so {repo} is out of reach.", UNREACHABLE)
    if isinstance(error, httpx2.HTTPError):
        return HubError(f"The Hub did not answer for {repo}, or broke off.", UNREACHABLE)
    if isinstance(error, OSError) and error.strerror:
        return HubError(f"Cannot store {repo}: {error.strerror}.")
    if isinstance(error, OSError | RuntimeError):
        return HubError(f"The transfer of {repo} failed ({one_line(error)}).", UNREACHABLE)
    return HubError(f"The answer for {repo} was not the Hub's.", UNREACHABLE)  # a proxy's HTML


def _refusal(error: errors.HfHubHTTPError, repo: str, writing: bool) -> HubError:
    response = error.response
    status, code = response.status_code, response.headers.get("X-Error-Code")
    reason = one_line(f"HTTP {status}: {error.server_message or response.reason_phrase}")
    if status == 429 or isinstance(error, errors.EgressLimitError):
        return HubError(f"A quota at the Hub is used up, so {repo} must wait ({reason}).", QUOTA)
    if status >= 500:
        return HubError(f"The Hub cannot serve {repo} just now (HTTP {status}).", FAILING)
    if isinstance(error, errors.GatedRepoError):
        return HubError(f"{repo} is gated: its owner must grant access to it.", "hub_gated")
    if isinstance(error, errors.RevisionNotFoundError):
        return HubError(f"{repo} has no such revision.", "hub_revision")
    if status == 401 and code != "RepoNotFound" and "Authorization" in response.request.headers:
        return HubError(
            f"The Hub does not accept your token ({reason}): run `hf auth login`.", BAD_TOKEN
        )
    if isinstance(error, errors.RepositoryNotFoundError) and not writing:
        return HubError(f"{repo} is not on the Hub, or it is private.", MISSING)
    return HubError(
        f"{response.url.host} refused to {'write' if writing else 'send'} {repo} ({reason}).",
        FORBIDDEN if status in (402, 403) or not writing else None,
    )
