arm_rules = files('integer.rules', 'float.rules', 'memory.rules', 'control.rules')
backend_generated += custom_target(input: arm_tables + arm_rules, output: 'rules.inc',
                                   command: [rulegen, '@OUTPUT@', 'Selector', '@INPUT@'])
backend_generated += custom_target(input: arm_tables + files('thumb1/thumb1.rules'), output: 'thumb1_rules.inc',
                                   command: [rulegen, '@OUTPUT@', 'Thumb1Selector', '@INPUT@'])
backend_sources += files(
  'abi.cpp',
  'dialect.cpp',
  'encode.cpp',
  'expand.cpp',
  'facts.cpp',
  'forms.cpp',
  'frame.cpp',
  'legality.cpp',
  'macros.cpp',
  'narrow.cpp',
  'offsets.cpp',
  'peephole.cpp',
  'prologue.cpp',
  'select_memory.cpp',
  'selector.cpp',
  'settings.cpp',
  'switch_tables.cpp',
  'target.cpp',
  'thumb1/finish.cpp',
  'thumb1/selector.cpp',
  'unwind_table.cpp',
)
