header_files = files(
  'include/arm_acle.h',
  'include/cpuid.h',
  'include/emmintrin.h',
  'include/float.h',
  'include/iso646.h',
  'include/limits.h',
  'include/mm_malloc.h',
  'include/stdalign.h',
  'include/stdarg.h',
  'include/stdatomic.h',
  'include/stdbool.h',
  'include/stdckdint.h',
  'include/stddef.h',
  'include/stdint.h',
  'include/stdnoreturn.h',
  'include/tgmath.h',
  'include/unwind.h',
  'include/xmmintrin.h',
)
start_sources = files(
  'start/crtbegin.c',
  'start/crtbeginS.c',
  'start/crtend.c',
  'start/crti.c',
  'start/crtn.c',
  'start/no_unwinder.c',
)
subdir('builtins')

runtime_files = []
foreach function, inputs : {'headers': header_files, 'builtins': builtin_sources, 'start_files': start_sources}
  runtime_files += custom_target(input: inputs, output: function + '.cpp',
                                 command: [find_program('embed.py'), '@OUTPUT@', function, '@INPUT@'])
endforeach
