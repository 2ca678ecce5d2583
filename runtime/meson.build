runtime_headers = custom_target(
  input: files(
    'include/float.h',
    'include/iso646.h',
    'include/limits.h',
    'include/stdalign.h',
    'include/stdarg.h',
    'include/stdatomic.h',
    'include/stdbool.h',
    'include/stdckdint.h',
    'include/stddef.h',
    'include/stdint.h',
    'include/stdnoreturn.h',
    'include/tgmath.h',
  ),
  output: 'headers.cpp',
  command: [find_program('embed.py'), '@OUTPUT@', '@INPUT@'])
