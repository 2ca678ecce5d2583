mips_rules = files(
  'control.rules',
  'float.rules',
  'memory.rules',
  'integer.rules',
)
backend_generated += custom_target('mips_rules', input: mips_tables + mips_rules, output: 'rules.inc',
                                   command: [rulegen, '@OUTPUT@', 'Selector', '@INPUT@'])
backend_sources += files(
  'abi.cpp',
  'addresses.cpp',
  'atomics.cpp',
  'delay_slots.cpp',
  'dialect.cpp',
  'expand.cpp',
  'facts.cpp',
  'far_branches.cpp',
  'finish.cpp',
  'frame.cpp',
  'interrupts.cpp',
  'legality.cpp',
  'liveness.cpp',
  'selector.cpp',
  'settings.cpp',
  'target.cpp',
)
