"""Real C programs, each with a workload that takes the number of rounds as its last argument."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from . import debian

WORKLOADS = Path(__file__).resolve().parent / "workloads"


@dataclass(frozen=True)
class Program:
    sources: list[Path]
    flags: list[str]
    script: Path | None = None


def _lua() -> Program:
    def write_header(folder: Path) -> None:
        """Debian's luaconf.h includes a header that only its packaging generates."""
        (folder / "lua5.4-deb-multiarch.h").write_text('#define DEB_HOST_MULTIARCH ""\n')

    sources = [path for path in sorted(debian.source_package("lua5.4").glob("src/*.c")) if path.name != "luac.c"]
    headers = debian.cached("lua-headers", write_header)
    return Program(sources, ["-DLUA_USE_POSIX", f"-I{headers}"], WORKLOADS / "mix.lua")


def _sqlite() -> Program:
    def amalgamate(folder: Path) -> None:
        debian.call([debian.source_package("sqlite3") / "configure", "--disable-tcl", "CFLAGS=-O0"], folder)
        debian.call(["make", "sqlite3.c"], folder)

    folder = debian.cached("sqlite-amalgamation", amalgamate)
    return Program([folder / "sqlite3.c", WORKLOADS / "sqlite_mix.c"], [f"-I{folder}"])


def _duktape() -> Program:
    folder = debian.binary_package("duktape-dev") / "usr/share/duktape"
    return Program([folder / "duktape.c", WORKLOADS / "duktape_main.c"], [f"-I{folder}"], WORKLOADS / "mix.js")


def _codec(name: str, folder: Path, stems: str) -> Program:
    sources = [folder / f"{stem}.c" for stem in stems.split()]
    return Program([*sources, WORKLOADS / "codec_mix.c"], [f"-I{folder}", f"-DCODEC_{name}"])


def _zlib() -> Program:
    stems = "adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil"
    return _codec("ZLIB", debian.part_of_gcc("zlib", "zlib"), stems)


def _bzip2() -> Program:
    stems = "blocksort bzlib compress crctable decompress huffman randtable"
    return _codec("BZIP2", debian.source_package("bzip2"), stems)


def _lz4() -> Program:
    return _codec("LZ4", debian.source_package("lz4") / "lib", "lz4 lz4hc xxhash")


def _stb() -> Program:
    headers = debian.binary_package("libstb-dev") / "usr/include/stb"
    return Program([WORKLOADS / "image_mix.c"], [f"-I{headers}", "-DSTBI_NO_SIMD"])


PROGRAMS: dict[str, Callable[[], Program]] = {
    "lua": _lua,
    "sqlite": _sqlite,
    "duktape": _duktape,
    "zlib": _zlib,
    "bzip2": _bzip2,
    "lz4": _lz4,
    "stb": _stb,
}
