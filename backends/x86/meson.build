x86_rules = files('integer.rules', 'memory.rules', 'control.rules', 'float.rules', 'vector.rules')
backend_generated += custom_target('x86_rules', input: x86_tables + x86_rules, output: 'rules.inc',
                                   command: [rulegen, '@OUTPUT@', 'Selector', '@INPUT@'])
backend_sources += files(
  'abi.cpp',
  'addresses.cpp',
  'conditions.cpp',
  'dialect.cpp',
  'expand.cpp',
  'facts.cpp',
  'frame.cpp',
  'legality.cpp',
  'legalize_vectors.cpp',
  'peephole.cpp',
  'select_vectors.cpp',
  'selector.cpp',
  'target.cpp',
  'x87.cpp',
)
