# Each folder adds its files to these lists.
backend_sources = files(
  'backend.cpp',
  'deferred_functions.cpp',
  'stack_usage.cpp',
)
backend_generated = []

subdir('rulegen')
subdir('codegen')
subdir('x86')
subdir('aarch64')
subdir('mips')
subdir('powerpc')
subdir('debug')
subdir('arm')

backends = static_library('backends', backend_sources, backend_generated, assembler_headers,
  link_with: [assembler, middle, support], dependencies: boost, cpp_pch: precompiled)
