support = static_library('support', files(
  'check.cpp',
  'diagnostic_printer.cpp',
  'diagnostics.cpp',
  'files.cpp',
  'source_manager.cpp',
  'unicode.cpp',
  'exact_float.cpp',
), dependencies: boost)
