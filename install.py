"""Installs the project into .venv, on the Python that .python-version names.

Any Python from 3.8 on can run this. Arguments name extras: `python3 install.py dev`.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
BIN = "Scripts" if os.name == "nt" else "bin"
VENV = ROOT / ".venv"
PYTHON = VENV / BIN / "python"


def run(*command: object) -> None:
    if subprocess.run([str(part) for part in command], cwd=ROOT).returncode:
        sys.exit("The installation failed; the reason is above.")


def version_of(program: object) -> str:
    """What the program says to --version, or nothing if it is missing or broken."""
    try:
        done = subprocess.run([str(program), "--version"], cwd=ROOT, capture_output=True, text=True)
    except OSError:
        return ""
    return "" if done.returncode else done.stdout


def find_uv() -> object:
    """uv finds or fetches the right Python. If there is no uv, one is installed into .uv."""
    private = ROOT / ".uv" / BIN / "uv"
    for uv in (private, shutil.which("uv")):
        if uv and version_of(uv):
            return uv
    run(sys.executable, "-m", "venv", "--clear", ROOT / ".uv")
    run(private.with_name("python"), "-m", "pip", "install", "--quiet", "uv")
    return private


def install(extras: "list[str]") -> None:
    wanted = (ROOT / ".python-version").read_text().strip()
    if not version_of(PYTHON).startswith(f"Python {wanted}."):
        run(find_uv(), "venv", "--clear", "--seed", "--no-project", "--python", wanted, VENV)
    stamp = VENV / "-".join(["installed", *extras])
    needs = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    if not stamp.exists() or stamp.read_bytes() != needs:
        project = f".[{','.join(extras)}]" if extras else "."
        run(find_uv(), "pip", "install", "--compile-bytecode", "--python", VENV, "-e", project)
        stamp.write_bytes(needs)


if __name__ == "__main__":
    install(sys.argv[1:])
