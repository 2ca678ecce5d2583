mips_tables = files(
  'registers.table',
  'integer.table',
  'float.table',
  'branches.table',
  'pseudo.table',
)
assembler_generated += custom_target('mips_instructions', input: mips_tables,
                                     output: ['instructions.h', 'instructions.cpp'], command: tablegen_command)
assembler_sources += files('machine.cpp')
