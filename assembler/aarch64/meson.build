aarch64_tables = files(
  'registers.table',
  'integer.table',
  'memory.table',
  'float.table',
  'vector.table',
  'control.table',
  'pseudo.table',
)
# No selection rule names their rows.
aarch64_text_tables = files(
  'integer_text.table',
  'atomic.table',
  'system.table',
  'vector_integer.table',
  'vector_float.table',
  'vector_moves.table',
)
assembler_generated += custom_target('aarch64_instructions', input: aarch64_tables + aarch64_text_tables,
                                     output: ['instructions.h', 'instructions.cpp'], command: tablegen_command)
assembler_sources += files(
  'dialect.cpp',
  'machine.cpp',
  'operands.cpp',
  'processor.cpp',
  'system_names.cpp',
  'text_operands.cpp',
)
