middle = static_library('middle', files(
  'analysis/control_flow.cpp',
  'analysis/dominators.cpp',
  'analysis/loops.cpp',
  'ir/builder.cpp',
  'ir/function.cpp',
  'ir/module.cpp',
  'ir/opcode.cpp',
  'ir/rewriter.cpp',
  'ir/ssa_builder.cpp',
), link_with: support, dependencies: boost)
