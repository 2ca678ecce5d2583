backend_sources += files(
  'allocate/allocate.cpp',
  'allocate/checker.cpp',
  'allocate/local.cpp',
  'allocate/register_pool.cpp',
  'machine/function.cpp',
  'machine/liveness.cpp',
  'machine/verifier.cpp',
)
