"""Run propter, or its tests, from a checkout. It sets up its own virtual environment first.

python3 run.py extract examples/article.txt
python3 run.py test
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent


def environment(name: str, requirement: str) -> Path:
    """The Python of an environment that is installed whenever pyproject.toml has changed."""
    folder = ROOT / name
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp, project = folder / "installed.toml", (ROOT / "pyproject.toml").read_bytes()
    if not stamp.exists() or stamp.read_bytes() != project:
        print(f"Installing propter into {name} ...", file=sys.stderr)
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        install = [str(python), "-m", "pip", "install", "-q", "--no-compile", "-e", requirement]
        if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
            sys.exit("The installation failed; pip's message is above.")
        stamp.write_bytes(project)
    return python


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("propter needs Python 3.11 or later.")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # modules are compiled on first use instead
    if arguments[:1] == ["test"]:
        python = environment(".venv-test", ".[dev]")
        return subprocess.call([str(python), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    return subprocess.call([str(environment(".venv", ".")), "-m", "propter", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
