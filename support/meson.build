support = static_library('support', files(
  'check.cpp',
  'diagnostic_json.cpp',
  'diagnostic_printer.cpp',
  'diagnostics.cpp',
  'files.cpp',
  'json.cpp',
  'source_manager.cpp',
  'source_words.cpp',
  'spelling.cpp',
  'warning_options.cpp',
  'unicode.cpp',
  'exact_float.cpp',
), dependencies: boost)
