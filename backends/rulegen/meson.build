rule_reader = static_library('rule_reader', files(
  'check.cpp',
  'generate.cpp',
  'parse.cpp',
  '../../middle/ir/opcode.cpp',
), link_with: [table_reader, support], override_options: ['optimization=0'])

rulegen = executable('rulegen', 'main.cpp', link_with: rule_reader, override_options: ['optimization=0'])
