unit_test_sources = files(
  'aarch64_encoding_test.cpp',
  'arm_encoding_test.cpp',
  'calling_conventions_test.cpp',
  'chunk_test.cpp',
  'diagnostics_test.cpp',
  'instruction_table_test.cpp',
  'literals_test.cpp',
  'live_set_test.cpp',
  'main.cpp',
  'mips_encoding_test.cpp',
  'object_test.cpp',
  'powerpc_encoding_test.cpp',
  'row_sampler.cpp',
  'scheduler_test.cpp',
  'source_manager_test.cpp',
  'x86_encoding_test.cpp',
)

executable('unit_tests', unit_test_sources, assembler_headers,
  link_with: [driver, table_reader],
  dependencies: [boost, dependency('doctest', required: false, disabler: true)],
  build_by_default: false)
