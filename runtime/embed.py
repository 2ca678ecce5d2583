#!/usr/bin/env python3
"""Writes the C++ file that holds the compiler's own headers. Usage: embed.py OUTPUT HEADER..."""

import sys
from pathlib import Path

TEMPLATE = """\
#include "runtime/headers.h"

std::span<const prism::frontend::EmbeddedHeader> prism::runtime::headers() {{
  static constexpr frontend::EmbeddedHeader all[] = {{
{rows}
  }};
  return all;
}}
"""


def main(output: Path, headers: list[Path]) -> None:
    rows = [f'{{"{header.name}", R"header({header.read_text(encoding="utf-8")})header"}},' for header in headers]
    output.write_text(TEMPLATE.format(rows="\n".join(rows)), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(word) for word in sys.argv[2:]])
