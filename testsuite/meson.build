subdir('unit')
if get_option('b_sanitize') == 'thread'
  subdir('races')
elif get_option('cpp_args').contains('-fsanitize=fuzzer-no-link')
  subdir('fuzz')
endif
