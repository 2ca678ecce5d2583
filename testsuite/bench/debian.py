"""Third-party programs, taken from Debian's packages into a cache."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "prismcc-bench"
GCC_TARBALL = "/usr/src/gcc-12/gcc-12.2.0-dfsg.tar.xz"


def call(command: list[str | Path], folder: Path) -> None:
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache folder `name`; `fill` populates it the first time."""
    folder, done = CACHE / name, CACHE / f"{name}.done"
    if not done.exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        fill(folder)
        done.touch()
    return folder


def source_package(name: str) -> Path:
    def fill(folder: Path) -> None:
        call(["apt-get", *_source_options(), "source", "--download-only", name], folder)
        call(["dpkg-source", "--no-check", "-x", next(folder.glob("*.dsc")), "tree"], folder)

    return cached(name, fill) / "tree"


def binary_package(name: str) -> Path:
    """Its files, unpacked and not installed."""

    def fill(folder: Path) -> None:
        call(["apt-get", "download", name], folder)
        call(["dpkg-deb", "-x", next(folder.glob("*.deb")), "tree"], folder)

    return cached(name, fill) / "tree"


def part_of_gcc(name: str, path: str) -> Path:
    """A folder of GCC's sources, from the installed package gcc-12-source."""
    member = f"gcc-12.2.0/{path}"
    return cached(name, partial(call, ["tar", "xf", GCC_TARBALL, member])) / member


def _source_options() -> list[str]:
    """Options for a private index of source packages, so that the system's own lists stay untouched."""

    def options(folder: Path) -> list[str]:
        settings = {
            "Dir::Etc::sourcelist": folder / "empty.list",
            "Dir::Etc::sourceparts": folder / "parts",
            "Dir::State::lists": folder / "lists",
            "Dir::Cache::pkgcache": "",
            "Dir::Cache::srcpkgcache": "",
        }
        return [f"-o{key}={value}" for key, value in settings.items()]

    def fill(folder: Path) -> None:
        (folder / "lists/partial").mkdir(parents=True)
        (folder / "parts").mkdir()
        (folder / "empty.list").touch()
        for system in Path("/etc/apt").glob("sources.list*"):
            for path in [system] if system.is_file() else system.iterdir():
                text = re.sub(r"(?m)^(Types: |)deb( deb-src)?(?=\s)", r"\1deb-src", path.read_text())
                (folder / "parts" / path.name).write_text(text)
        call(["apt-get", *options(folder), "update"], folder)

    return options(cached("apt", fill))
