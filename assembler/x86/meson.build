x86_tables = files(
  'registers.table',
  'integer.table',
  'control.table',
  'general.table',
  'system.table',
  'float.table',
  'vector.table',
  'x87.table',
)
assembler_generated += custom_target('x86_instructions', input: x86_tables,
                                     output: ['instructions.h', 'instructions.cpp'], command: tablegen_command)
assembler_sources += files(
  'arguments.cpp',
  'dialect.cpp',
  'encoder.cpp',
  'machine.cpp',
  'matcher.cpp',
  'operands.cpp',
  'relocations.cpp',
)
