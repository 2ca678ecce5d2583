x86_tables = files('registers.table', 'integer.table', 'control.table', 'float.table')
assembler_generated += custom_target('x86_instructions', input: x86_tables,
                                     output: ['instructions.h', 'instructions.cpp'], command: tablegen_command)
assembler_sources += files(
  'encoder.cpp',
  'machine.cpp',
  'operands.cpp',
  'relocations.cpp',
)
