# These run once in a build, so they are compiled for the least time spent compiling.
table_reader = static_library('table_reader', files(
  'lines.cpp',
  'rows.cpp',
  'table.cpp',
), override_options: ['optimization=0'])

tablegen = executable('tablegen', files(
  'generate.cpp',
  'main.cpp',
), link_with: [table_reader, support], override_options: ['optimization=0'])

tablegen_command = [tablegen, '@OUTPUT0@', '@OUTPUT1@', '@INPUT@']
