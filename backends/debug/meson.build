backend_sources += files(
  'describe_function.cpp',
  'entry_writer.cpp',
  'events.cpp',
  'expressions.cpp',
  'flow.cpp',
  'lines.cpp',
  'lists.cpp',
  'macros.cpp',
  'scopes.cpp',
  'types.cpp',
  'unit.cpp',
)
