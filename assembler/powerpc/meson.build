powerpc_tables = files(
  'registers.table',
  'integer.table',
  'memory.table',
  'float.table',
  'branches.table',
  'pseudo.table',
)
assembler_generated += custom_target('powerpc_instructions', input: powerpc_tables,
                                     output: ['instructions.h', 'instructions.cpp'], command: tablegen_command)
assembler_sources += files('machine.cpp')
