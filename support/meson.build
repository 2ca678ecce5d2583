support = static_library('support', files(
  'check.cpp',
), dependencies: boost)
