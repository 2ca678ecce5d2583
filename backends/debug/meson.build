backend_sources += files(
  'describe_function.cpp',
  'entry_writer.cpp',
  'events.cpp',
  'expressions.cpp',
  'flow.cpp',
  'lines.cpp',
  'lists.cpp',
  'scopes.cpp',
  'types.cpp',
  'unit.cpp',
)
