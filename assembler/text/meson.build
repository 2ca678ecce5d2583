assembler_sources += files(
  'dialect.cpp',
  'operands.cpp',
  'parser.cpp',
)
