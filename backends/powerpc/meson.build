powerpc_rules = files(
  'control.rules',
  'float.rules',
  'memory.rules',
  'integer.rules',
)
backend_generated += custom_target('powerpc_rules', input: powerpc_tables + powerpc_rules, output: 'rules.inc',
                                   command: [rulegen, '@OUTPUT@', 'Selector', '@INPUT@'])
backend_sources += files(
  'abi.cpp',
  'addresses.cpp',
  'atomics.cpp',
  'bits.cpp',
  'count_register.cpp',
  'dialect.cpp',
  'expand.cpp',
  'facts.cpp',
  'finish.cpp',
  'frame.cpp',
  'legality.cpp',
  'peephole.cpp',
  'selector.cpp',
  'settings.cpp',
  'target.cpp',
)
