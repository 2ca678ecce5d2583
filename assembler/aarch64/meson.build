aarch64_tables = files(
  'registers.table',
  'integer.table',
  'memory.table',
  'float.table',
  'control.table',
  'pseudo.table',
)
assembler_generated += custom_target('aarch64_instructions', input: aarch64_tables,
                                     output: ['instructions.h', 'instructions.cpp'], command: tablegen_command)
assembler_sources += files(
  'machine.cpp',
  'operands.cpp',
)
