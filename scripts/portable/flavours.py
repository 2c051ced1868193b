"""The three archives, and the packages that go into them."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build/portable"
CONDA = WORK / "conda/env"
VERSION = re.findall(r"project\(Stepscope VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]

# Debian's packages.
HEADERS = ["libboost1.81-dev", "libcli11-dev", "libexpected-dev", "libfast-float-dev", "libprotozero-dev",
           "libutfcpp-dev", "nlohmann-json3-dev", "robin-map-dev"]
STATIC_LIBRARIES = ["libarchive-dev", "libbz2-dev", "libicu-dev", "liblz4-dev", "liblzma-dev", "libre2-dev",
                    "libsqlite3-dev", "libxxhash-dev", "libzstd-dev", "nettle-dev", "zlib1g-dev"]
LICENCE_HOLDERS = ["libbz2-1.0", "libre2-9"]  # Their -dev packages only link to the text.
SOURCES = ["fmtlib", "libisal", "simdjson"]  # Debian has no static libraries of these.
FONTS = {"fonts-dejavu-core": ["DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf"],
         "fonts-inter": [f"Inter-{style}.otf" for style in ("Regular", "Italic", "Medium", "SemiBold", "Bold")],
         "fonts-wqy-microhei": ["wqy-microhei.ttc"]}

# conda-forge's packages.
CONDA_PACKAGES = ["gxx_impl_linux-64=12", "sysroot_linux-64=2.17", "qt6-main=6.8", "qt6-charts=6.8", "icu",
                  "libarchive", "libgl-devel", "libopengl-devel", "libsqlite", "re2", "xxhash", "zlib"]
CONDA_LICENCE_HOLDERS = {"libfreetype6": "freetype"}
QT_PLUGINS = ["iconengines/libqsvgicon.so", "imageformats/libqsvg.so", "platforms/libqoffscreen.so",
              "platforms/libqxcb.so", "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
              "platforminputcontexts/libibusplatforminputcontextplugin.so"]
GLIBC_LIBRARIES = {"ld-linux-x86-64.so.2", "libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0", "libresolv.so.2",
                   "librt.so.1"}


@dataclass(frozen=True)
class Flavour:
    name: str
    processor: str
    architecture: str  # As Debian calls the processor.
    has_window: bool = False

    @property
    def triplet(self) -> str:
        return f"{self.processor}-linux-gnu"

    @property
    def folder(self) -> Path:
        return WORK / self.name

    @property
    def libraries(self) -> Path:
        """The root that Debian's packages are unpacked in, and the sources installed in."""
        return self.folder / "libraries"

    @property
    def emulator(self) -> list[str]:
        return ["qemu-aarch64-static"] if self.processor == "aarch64" else []

    @property
    def debian_packages(self) -> list[str]:
        return HEADERS + (list(FONTS) if self.has_window else STATIC_LIBRARIES + LICENCE_HOLDERS)

    def tool(self, name: str) -> str:
        if self.has_window:
            return str(CONDA / f"bin/x86_64-conda-linux-gnu-{name}")
        return f"/usr/bin/{self.triplet}-{name}"


FLAVOURS = [Flavour("cli-x86_64", "x86_64", "amd64"), Flavour("cli-aarch64", "aarch64", "arm64"),
            Flavour("x86_64", "x86_64", "amd64", has_window=True)]
