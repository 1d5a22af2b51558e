"""A password for the page and the API. Gradio shows the form and checks each request."""

import os
from secrets import compare_digest
from typing import Any

from seq2seq.errors import InputError

_ANY_NAME = "Type any name, and the password. 用户名可任意填写，再输入密码。"


def login_options(auth: str | None) -> dict[str, Any]:
    """Gradio's launch options for `PASSWORD` or `USER:PASSWORD`, by default from SEQ2SEQ_AUTH."""
    auth = os.environ.get("SEQ2SEQ_AUTH") if auth is None else auth
    if auth is None:
        return {}
    user, password = auth.split(":", 1) if ":" in auth else ("", auth)
    if not password:  # most likely a shell variable that was not set
        raise InputError("The password is empty; give PASSWORD or USER:PASSWORD.")

    def check(typed_user: str, typed_password: str) -> bool:
        right = compare_digest(typed_password.encode(), password.encode())
        return right and user in ("", typed_user)

    return {"auth": check, "auth_message": None if user else _ANY_NAME}
