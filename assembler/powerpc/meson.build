powerpc_tables = files(
  'registers.table',
  'integer.table',
  'rotations.table',
  'memory.table',
  'float.table',
  'branches.table',
  'combined.table',
  'pseudo.table',
)
# These have only rows for assembly text.
powerpc_text_tables = files('system.table', 'altivec.table', 'vsx.table')
assembler_generated += custom_target('powerpc_instructions', input: powerpc_tables + powerpc_text_tables,
                                     output: ['instructions.h', 'instructions.cpp'], command: tablegen_command)
assembler_sources += files('dialect.cpp', 'machine.cpp', 'operands.cpp', 'processors.cpp')
