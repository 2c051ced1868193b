"""Running programs and handling files, stopping at the first failure."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TextIO


def require(condition: object, problem: str) -> None:
    if not condition:
        sys.exit(f"package: {problem}")


def run(*command: str | Path, stdout: int | TextIO = sys.stderr, **options: Any) -> str:
    done = subprocess.run([str(word) for word in command], stdin=subprocess.DEVNULL, stdout=stdout, encoding="utf-8",
                          **options)
    require(done.returncode == 0, f"exit status {done.returncode} from: {' '.join(map(str, command))}")
    return done.stdout or ""


def output(*command: str | Path) -> str:
    return run(*command, stdout=subprocess.PIPE)


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def once(stamp: Path, recipe: list[str], make: Callable[[], None]) -> None:
    """Calls `make` unless it has already ended well for the same recipe."""
    if not stamp.exists() or stamp.read_text() != repr(recipe):
        stamp.unlink(missing_ok=True)
        make()
        stamp.write_text(repr(recipe))
