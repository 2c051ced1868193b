"""Builds and checks the portable archives. Run it as `scripts/package --portable`, which installs the tools first.

The static commands link Debian's libraries. The window is built with conda-forge's compiler and Qt, which need only an
old glibc. Downloads and builds are kept in build/portable, and nothing is installed outside it.
"""

import argparse
import platform
import shutil

from building import build, check_vector_loops
from flavours import FLAVOURS, ROOT, WORK
from packing import pack
from shell import emptied, require, run


def main() -> None:
    names = [flavour.name for flavour in FLAVOURS]
    parser = argparse.ArgumentParser(prog="scripts/package --portable", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="ARCHIVE", help=f"only some of {', '.join(names)}")
    chosen = parser.parse_args().names or names
    if unknown := set(chosen) - set(names):
        parser.error(f"there is no archive {unknown.pop()}; choose from {', '.join(names)}")
    flavours = [flavour for flavour in FLAVOURS if flavour.name in chosen]
    require(platform.machine() == "x86_64", "the archives are built on x86-64")
    require(shutil.which("micromamba") or not any(flavour.has_window for flavour in flavours),
            "the window's archive needs micromamba, which Debian does not package. It is a single program: get it as "
            "\"Micromamba Installation\" in the Mamba manual says, and put it on PATH. The commands do without it:\n"
            "  scripts/package --portable cli-x86_64 cli-aarch64")

    unchecked = emptied(WORK / "unchecked")
    archives = []
    for flavour in flavours:
        build(flavour)
        if not flavour.has_window:
            check_vector_loops(flavour)
        archives.append(pack(flavour, unchecked))
    run(ROOT / "scripts/check-archives", *archives)
    (ROOT / "build/package").mkdir(exist_ok=True)
    for archive in archives:
        print(archive.replace(ROOT / "build/package" / archive.name))


if __name__ == "__main__":
    main()
