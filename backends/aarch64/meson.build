aarch64_rules = files('memory.rules', 'integer.rules', 'float.rules', 'vector.rules', 'control.rules')
backend_generated += custom_target('aarch64_rules', input: aarch64_tables + aarch64_rules, output: 'rules.inc',
                                   command: [rulegen, '@OUTPUT@', 'Selector', '@INPUT@'])
backend_sources += files(
  'abi.cpp',
  'constants.cpp',
  'dialect.cpp',
  'expand.cpp',
  'facts.cpp',
  'finish.cpp',
  'frame.cpp',
  'legality.cpp',
  'peephole.cpp',
  'select_vectors.cpp',
  'selector.cpp',
  'settings.cpp',
  'target.cpp',
)
