"""Fetches a flavour's libraries, and builds the program against them."""

import os
import shutil
from pathlib import Path

from flavours import CONDA, CONDA_PACKAGES, ROOT, SOURCES, WORK, Flavour
from shell import copy, emptied, once, output, require, run

JOBS = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))


def private_apt(architecture: str) -> list[str]:
    """An apt-get for the system's mirrors with lists of its own, so that the system needs no foreign architecture."""
    targets = output("apt-get", "indextargets", "--format", "$(REPO_URI) $(RELEASE) main", "Identifier: Packages",
                     "Origin: Debian", "Component: main")
    mirrors = sorted({line for line in targets.splitlines() if "backports" not in line})
    require(mirrors, "apt knows no mirror of Debian. Run apt-get update.")
    state = WORK / "apt" / architecture
    (state / "lists/partial").mkdir(parents=True, exist_ok=True)
    (state / "status").touch()
    (state / "sources.list").write_text("".join(f"deb {mirror}\ndeb-src {mirror}\n" for mirror in mirrors))
    options = {"Dir::State": state, "Dir::State::status": state / "status", "Dir::Cache": state,
               "Dir::Etc::sourcelist": state / "sources.list", "Dir::Etc::sourceparts": "-",
               "APT::Architecture": architecture, "APT::Architectures": architecture, "APT::Sandbox::User": "root",
               "Acquire::Languages": "none"}
    apt = ["apt-get", "-q", *(f"-o{name}={value}" for name, value in options.items())]
    run(*apt, "update")
    return apt


def cmake(flavour: Flavour, source: Path, build: Path, **variables: object) -> None:
    """Configures a build that sees the flavour's libraries, and none of the system's."""
    usr = flavour.libraries / "usr"
    variables = {
        "CMAKE_BUILD_TYPE": "Release",
        # Arm would otherwise fuse multiplications with additions, and round figures differently.
        "CMAKE_CXX_FLAGS_RELEASE": "-O2 -DNDEBUG -ffp-contract=off",
        "CMAKE_C_COMPILER": flavour.tool("gcc"),
        "CMAKE_CXX_COMPILER": flavour.tool("g++"),
        "CMAKE_SYSTEM_NAME": "Linux" if flavour.emulator else None,
        "CMAKE_SYSTEM_PROCESSOR": flavour.processor if flavour.emulator else None,
        "CMAKE_LIBRARY_ARCHITECTURE": flavour.triplet,
        "CMAKE_FIND_ROOT_PATH": WORK,
        "CMAKE_PREFIX_PATH": f"{usr};{CONDA}" if flavour.has_window else usr,
        **{f"CMAKE_FIND_ROOT_PATH_MODE_{kind}": "ONLY" for kind in ("INCLUDE", "LIBRARY", "PACKAGE")},
        "CMAKE_INSTALL_LIBDIR": "lib",
        **variables}
    folders = [usr / "lib", CONDA / "lib" if flavour.has_window else usr / "lib" / flavour.triplet]
    run("cmake", "-G", "Ninja", "-S", source, "-B", build, "--no-warn-unused-cli",
        *(f"-D{name}={value}" for name, value in variables.items() if value is not None),
        env={**os.environ, "PKG_CONFIG_PATH": "", "PKG_CONFIG_LIBDIR": ":".join(f"{at}/pkgconfig" for at in folders)})


def build_source(flavour: Flavour, name: str, source: Path) -> None:
    usr = flavour.libraries / "usr"
    if name == "libisal":
        make = ["make", "-s", "-f", "Makefile.unx", "-C", str(source), f"-j{JOBS}", f"host_cpu={flavour.processor}",
                f"CC={flavour.tool('gcc')}", f"AR={flavour.tool('ar')}", "DEBUG=", "D=NDEBUG", "CFLAGS_=-fPIC"]
        run(*make, *(["arch=aarch64"] if flavour.emulator else []), "lib", "isa-l.h")
        copy(source / "bin/isa-l.a", usr / "lib/libisal.a")
        copy(source / "isa-l.h", usr / "include/isa-l.h")
        shutil.copytree(source / "include", usr / "include/isa-l")
        (usr / "lib/pkgconfig/libisal.pc").write_text(
            f"Name: libisal\nDescription: ISA-L\nVersion: 2\nLibs: -L{usr}/lib -lisal\nCflags: -I{usr}/include\n")
    else:
        cmake(flavour, source, source / "build", CMAKE_INSTALL_PREFIX=usr, BUILD_SHARED_LIBS="OFF", FMT_DOC="OFF",
              FMT_TEST="OFF", SIMDJSON_DEVELOPER_MODE="OFF", CMAKE_POSITION_INDEPENDENT_CODE="ON")
        run("cmake", "--build", source / "build", "--parallel", JOBS, "--target", "install")


def prepare_libraries(flavour: Flavour) -> None:
    apt = private_apt(flavour.architecture)
    downloads = emptied(flavour.folder / "downloads")
    usr = emptied(flavour.libraries) / "usr"
    run(*apt, "download", *flavour.debian_packages, cwd=downloads)
    for package in downloads.glob("*.deb"):
        run("dpkg-deb", "--extract", package, flavour.libraries)
    for link in usr.rglob("*.so"):
        link.unlink()
    for description in usr.rglob("*.pc"):
        description.write_text(description.read_text().replace("=/usr", f"={usr}"))
    for name in SOURCES:
        run(*apt, "source", "--only-source", name, cwd=downloads)
        build_source(flavour, name, next(downloads.glob(f"{name}-*/")))


def prepare_conda() -> None:
    shutil.rmtree(CONDA, ignore_errors=True)
    run("micromamba", "create", "--yes", "--root-prefix", CONDA.parent, "--prefix", CONDA, "--override-channels",
        "--channel", "conda-forge", *CONDA_PACKAGES, env={**os.environ, "CONDA_PKGS_DIRS": str(CONDA.parent / "pkgs")})


def build(flavour: Flavour) -> None:
    if flavour.has_window:
        once(WORK / "conda.done", CONDA_PACKAGES, prepare_conda)
        options = {"STEPSCOPE_WINDOW": "ON", "STEPSCOPE_PORTABLE": "ON"}
    else:
        # What libarchive and ICU need in their turn.
        folder = flavour.libraries / "usr/lib" / flavour.triplet
        needed = f"-L{folder} -lnettle -llzma -lzstd -llz4 -lbz2 -lz -licuuc -licudata"
        options = {"STEPSCOPE_WINDOW": "OFF", "CMAKE_EXE_LINKER_FLAGS": "-static",
                   "CMAKE_CXX_STANDARD_LIBRARIES": needed}
    once(flavour.folder / "libraries.done", flavour.debian_packages + SOURCES, lambda: prepare_libraries(flavour))
    cmake(flavour, ROOT, flavour.folder / "build", CMAKE_UNITY_BUILD="ON", STEPSCOPE_TESTS="OFF", **options)
    run("cmake", "--build", flavour.folder / "build", "--parallel", JOBS)


def check_vector_loops(flavour: Flavour) -> None:
    program = flavour.folder / "value-scan-twins"
    run(flavour.tool("g++"), "-std=c++20", "-O2", "-static", f"-I{ROOT}", "-o", program,
        ROOT / "tests/core/import/chrome/ValueScanTwins.cpp")
    run(*flavour.emulator, program)
