mips_tables = files(
  'registers.table',
  'integer.table',
  'float.table',
  'branches.table',
  'system.table',
  'pseudo.table',
  'macros.table',
)
assembler_generated += custom_target('mips_instructions', input: mips_tables,
                                     output: ['instructions.h', 'instructions.cpp'], command: tablegen_command)
assembler_sources += files(
  'address_macros.cpp',
  'arithmetic_macros.cpp',
  'configuration.cpp',
  'description_sections.cpp',
  'dialect.cpp',
  'emitter.cpp',
  'machine.cpp',
  'operands.cpp',
  'options.cpp',
  'procedures.cpp',
)
