"""Imports point down the list in docs/architecture.md, never up."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "seq2seq"


def ranks():
    """Each part's row in the page's first table. Parts that share a row may use each other."""
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    table = re.search(r"(^\|.*\n)+", page, re.MULTILINE)[0]
    cells = [row.split("|")[1] for row in table.splitlines()[2:]]
    return {name: row for row, cell in enumerate(cells) for name in re.findall(r"`(\w+)", cell)}


def imports(path):
    """Every dotted name that the file imports, inside functions too."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def modules():
    """Each file below the package's front door, with the part that it belongs to."""
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if not part.startswith("__"):
            yield path, part


def test_the_list_names_every_part():
    assert {part for _, part in modules()} == set(ranks())


def test_no_part_imports_one_above_it():
    rank, upward = ranks(), []
    for path, part in modules():
        for name in imports(path):
            top, used, *_ = *name.split("."), ""
            # A public name taken from `seq2seq` itself may come from anywhere, so it ranks highest.
            climbs = top == "seq2seq" and used != "__version__" and rank.get(used, 0) < rank[part]
            if climbs or top in ("recipes", "benchmarks", "tests"):
                upward.append(f"{path.relative_to(ROOT)} imports {name}")
    assert upward == []


def test_recipes_import_no_benchmark_and_neither_imports_a_test():
    for folder, above in (("recipes", {"benchmarks", "tests"}), ("benchmarks", {"tests"})):
        used = {name for path in (ROOT / folder).rglob("*.py") for name in imports(path)}
        assert [name for name in used if name.split(".")[0] in above] == []
