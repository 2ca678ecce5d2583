arm_rules = files('integer.rules', 'float.rules', 'memory.rules', 'control.rules')
backend_generated += custom_target(input: arm_tables + arm_rules, output: 'rules.inc',
                                   command: [rulegen, '@OUTPUT@', 'Selector', '@INPUT@'])
backend_sources += files(
  'abi.cpp',
  'combine.cpp',
  'dialect.cpp',
  'encode.cpp',
  'expand.cpp',
  'facts.cpp',
  'forms.cpp',
  'frame.cpp',
  'legality.cpp',
  'narrow.cpp',
  'offsets.cpp',
  'select_memory.cpp',
  'selector.cpp',
  'switch_tables.cpp',
  'target.cpp',
  'unwind_table.cpp',
)
