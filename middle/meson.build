middle = static_library('middle', files(
  'ir/builder.cpp',
  'ir/function.cpp',
  'ir/module.cpp',
  'ir/opcode.cpp',
  'ir/rewriter.cpp',
), link_with: support, dependencies: boost)
