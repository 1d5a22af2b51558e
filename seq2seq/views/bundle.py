"""The modules, styles and strings as text that a document can carry, so it fetches no file."""

import json
import re
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
_IMPORTED_PATH = re.compile(r'(?<= from ")(\.\.?/[\w./-]+)(?=";$)', re.MULTILINE)


def module_promise(entry: str) -> str:
    """A JavaScript expression that imports `entry`, a path within this folder.

    Each module becomes a blob, and a blob has no folder for a relative import to start from.
    So each imported path gives way to the address of that module's blob.
    """
    variables: dict[Path, str] = {}
    lines = []

    def define(path: Path) -> str:
        if path not in variables:
            name = path.relative_to(FOLDER).as_posix()
            source = f"{path.read_text(encoding='utf-8')}//# sourceURL=views/{name}"
            parts = [
                define((path.parent / part).resolve()) if index % 2 else json.dumps(part)
                for index, part in enumerate(_IMPORTED_PATH.split(source))
            ]
            variables[path] = f"module{len(variables)}"
            blob = f'new Blob([{", ".join(parts)}], {{ type: "text/javascript" }})'
            lines.append(f"const {variables[path]} = URL.createObjectURL({blob});")
        return variables[path]

    main = define(FOLDER / entry)
    return "\n".join(["(() => {", *lines, f"return import({main});", "})()"])


def styles() -> str:
    """Every style sheet. The common ones come first, so that a view's own can override them."""
    paths = sorted(FOLDER.rglob("*.css"), key=lambda path: (path.parent.name != "common", path))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def strings() -> dict[str, dict[str, str]]:
    """Each language's strings, with its topics merged."""
    merged: dict[str, dict[str, str]] = {}
    for path in sorted(FOLDER.glob("locales/*/*.json")):
        merged.setdefault(path.parent.name, {}).update(json.loads(path.read_bytes()))
    return merged
