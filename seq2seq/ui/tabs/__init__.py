"""What each tab asks the server. A request class in any module here is served under its `view`."""

import importlib
import pkgutil

from seq2seq.ui.requests import Request

REQUESTS: dict[str, type[Request]] = {
    member.view: member
    for module in pkgutil.iter_modules(__path__, f"{__name__}.")
    for member in vars(importlib.import_module(module.name)).values()
    if isinstance(member, type) and issubclass(member, Request) and "view" in vars(member)
}
