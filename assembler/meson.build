subdir('tablegen')

assembler_sources = files(
  'byte_writer.cpp',
  'call_frames.cpp',
  'chunk.cpp',
  'elf/placement.cpp',
  'elf/relocations.cpp',
  'elf/symbol_table.cpp',
  'elf/symbols.cpp',
  'elf/writer.cpp',
  'instruction_set.cpp',
  'layout.cpp',
  'line_table.cpp',
  'listing/listing.cpp',
  'listing/spelling.cpp',
  'listing/transcript.cpp',
  'literal_pools.cpp',
  'machine.cpp',
  'object.cpp',
  'operand_kinds.cpp',
  'printer.cpp',
  'section.cpp',
)
assembler_generated = []
subdir('text')

# The families.
subdir('mips')
subdir('powerpc')
subdir('arm')
subdir('x86')
subdir('aarch64')

# Text may give any 64-bit addend, and sums of addresses wrap around.
assembler = static_library('assembler', assembler_sources, assembler_generated,
  cpp_args: '-fwrapv', dependencies: boost, cpp_pch: precompiled)

# For code that includes a family's generated header.
assembler_headers = []
foreach generated : assembler_generated
  assembler_headers += generated[0]
endforeach
