backend_sources += files(
  'machine/function.cpp',
)
