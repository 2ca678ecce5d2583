#!/usr/bin/env python3
"""Writes a C++ file that defines one function of embedded_files.h. Usage: embed.py OUTPUT FUNCTION FILE..."""

import sys
from pathlib import Path

TEMPLATE = """\
#include "runtime/embedded_files.h"

std::span<const prism::frontend::EmbeddedHeader> prism::runtime::{function}() {{
  static constexpr frontend::EmbeddedHeader all[] = {{
{rows}
  }};
  return all;
}}
"""


def main(output: Path, function: str, files: list[Path]) -> None:
    rows = [f'{{"{file.name}", R"embedded({file.read_text(encoding="utf-8")})embedded"}},' for file in files]
    output.write_text(TEMPLATE.format(function=function, rows="\n".join(rows)), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], [Path(word) for word in sys.argv[3:]])
