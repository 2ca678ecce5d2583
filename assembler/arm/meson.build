arm_tables = files(
  'registers.table',
  'arithmetic.table',
  'memory.table',
  'control.table',
  'narrow.table',
  'float.table',
  'dsp.table',
  'transfers.table',
  'system.table',
  'written.table',
  'neon.table',
  'pseudo.table',
)
assembler_generated += custom_target(input: arm_tables, output: ['instructions.h', 'instructions.cpp'],
                                     command: tablegen_command)
assembler_sources += files(
  'attributes.cpp',
  'machine.cpp',
  'neon_operands.cpp',
  'operands.cpp',
  'processor.cpp',
  'relocations.cpp',
  'system_operands.cpp',
)
