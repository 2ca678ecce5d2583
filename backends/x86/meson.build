x86_rules = files('integer.rules', 'memory.rules', 'control.rules', 'float.rules', 'vector.rules')
backend_generated += custom_target('x86_rules', input: x86_tables + x86_rules, output: 'rules.inc',
                                   command: [rulegen, '@OUTPUT@', 'Selector', '@INPUT@'])
backend_sources += files(
  'abi.cpp',
  'addresses.cpp',
  'conditions.cpp',
  'dialect.cpp',
  'encode.cpp',
  'expand.cpp',
  'facts.cpp',
  'finish.cpp',
  'frame.cpp',
  'interrupts.cpp',
  'legality.cpp',
  'legalize_vectors.cpp',
  'peephole.cpp',
  'select_vectors.cpp',
  'selector.cpp',
  'settings.cpp',
  'target.cpp',
  'x87.cpp',
)
