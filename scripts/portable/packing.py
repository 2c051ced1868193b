"""Puts a built program into an archive, with its libraries, fonts and their licences."""

import functools
import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from flavours import CONDA, CONDA_LICENCE_HOLDERS, FONTS, GLIBC_LIBRARIES, QT_PLUGINS, ROOT, VERSION, Flavour
from shell import copy, emptied, output, require, run

CondaPackage = dict[str, Any]  # A record of conda-meta.


class Licences:
    """The archive's folder of licences, with an index of the packages that went into it."""

    def __init__(self, prefix: Path) -> None:
        self.folder = prefix / "share/doc/stepscope/licenses"
        self.index: set[str] = set()
        # The texts that the others only refer to.
        shutil.copytree("/usr/share/common-licenses", self.folder / "common-licenses")

    def add_debian(self, name: str, version: str, text: Path) -> None:
        copy(text, self.folder / name / "copyright")
        self.index.add(f"{name} {version}, from Debian 12")

    def add_conda(self, package: CondaPackage) -> None:
        name = package["name"]
        unpacked = Path(conda_packages()[CONDA_LICENCE_HOLDERS.get(name, name)]["extracted_package_dir"])
        texts = [path for path in (unpacked / "info/licenses", unpacked / "share/licenses") if path.is_dir()]
        # SQLite's "blessing" puts it in the public domain.
        require(texts or package["license"] == "blessing", f"conda-forge's {name} has no text of its licence")
        for text in texts:
            shutil.copytree(text, self.folder / name, dirs_exist_ok=True)
        self.index.add(f"{name} {package['version']} ({package['build']}), from conda-forge: {package['license']}")

    def write_index(self) -> None:
        lines = ["This archive holds code or fonts of these packages. Each one's licence is in its folder here.",
                 "Their sources are with the distribution that is named.", "", *sorted(self.index), ""]
        (self.folder / "INDEX").write_text("\n".join(lines))


@functools.cache
def conda_packages() -> dict[str, CondaPackage]:
    packages = (json.loads(record.read_text()) for record in CONDA.glob("conda-meta/*.json"))
    return {package["name"]: package for package in packages}


def add_debian_licences(flavour: Flavour, licences: Licences) -> None:
    downloads = flavour.folder / "downloads"
    for package in downloads.glob("*.deb"):
        name, version = output("dpkg-deb", "--show", package).split()
        name = name.partition(":")[0]
        licences.add_debian(name, version, flavour.libraries / "usr/share/doc" / name / "copyright")
    for description in downloads.glob("*.dsc"):
        name, version = description.stem.split("_")
        licences.add_debian(name, version, next(downloads.glob(f"{name}-*/debian/copyright")))
    if not flavour.has_window:
        for name in ("libc6-dev", "libstdc++-12-dev"):
            name += "-arm64-cross" if flavour.emulator else ""
            version = output("dpkg-query", "--show", "--showformat=${Version}\n", name).split()[0]
            licences.add_debian(name, version, Path("/usr/share/doc", name, "copyright"))


def add_qt(prefix: Path, licences: Licences) -> None:
    """Copies Qt's plugins, and every library but glibc's that they or the program need."""
    owners = {file: package for package in conda_packages().values() for file in package["files"]}

    def add(name: str) -> Path:
        # The package's own copy, since the installed one has this checkout's path written into it.
        file = (CONDA / name).resolve(strict=True).relative_to(CONDA.resolve())
        package = owners[str(file)]
        copy(Path(package["extracted_package_dir"], file), prefix / name)
        licences.add_conda(package)
        return prefix / name

    own = {prefix / "bin/stepscope": "$ORIGIN/../lib",
           prefix / "lib/stepscope/modules/stepscope-window.so": "$ORIGIN/../.."}
    for file, folder in own.items():
        # Unlike a RUNPATH, an RPATH comes before LD_LIBRARY_PATH, which is often set on servers.
        run("patchelf", "--force-rpath", "--set-rpath", folder, file)
    pending = [*own, *(add(f"lib/qt6/plugins/{plugin}") for plugin in QT_PLUGINS)]
    while pending:
        for name in output("patchelf", "--print-needed", pending.pop()).split():
            if name not in GLIBC_LIBRARIES and not (prefix / "lib" / name).exists():
                pending.append(add(f"lib/{name}"))
    add("share/qt6/translations/qtbase_zh_CN.qm")
    copy(ROOT / "resources/portable/qt.conf", prefix / "bin/qt.conf")


def add_fonts(flavour: Flavour, prefix: Path) -> None:
    for name in (name for names in FONTS.values() for name in names):
        copy(next(flavour.libraries.glob(f"usr/share/fonts/**/{name}")), prefix / "share/fonts" / name)
    copy(ROOT / "resources/portable/fonts.conf", prefix / "share/fonts/fonts.conf")


def pack(flavour: Flavour, folder: Path) -> Path:
    prefix = emptied(flavour.folder / "staged") / f"stepscope-{VERSION}-{flavour.name}"
    run("cmake", "--install", flavour.folder / "build", "--prefix", prefix, "--strip", stdout=subprocess.DEVNULL)
    licences = Licences(prefix)
    add_debian_licences(flavour, licences)
    if flavour.has_window:
        add_qt(prefix, licences)
        add_fonts(flavour, prefix)
        run(flavour.tool("strip"), "--strip-unneeded", prefix / "lib/libstdc++.so.6", prefix / "lib/libgcc_s.so.1")
    licences.write_index()
    archive = folder / f"{prefix.name}.tar.gz"
    run("tar", "--create", "--gzip", "--file", archive, "--sort=name", "--owner=0", "--group=0", "--numeric-owner",
        "--mode=u+w,go=rX", "--directory", prefix.parent, prefix.name)
    return archive
