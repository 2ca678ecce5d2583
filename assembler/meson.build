subdir('tablegen')

assembler_sources = files(
  'byte_writer.cpp',
  'instruction_set.cpp',
  'machine.cpp',
  'operand_kinds.cpp',
  'printer.cpp',
  'section.cpp',
)
assembler_generated = []

# The families.

assembler = static_library('assembler', assembler_sources, assembler_generated, dependencies: boost)

# For code that includes a family's generated header.
assembler_headers = []
foreach generated : assembler_generated
  assembler_headers += generated[0]
endforeach
