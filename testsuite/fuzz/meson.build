# Coverage of the mutator would only mislead the search.
mutator = static_library('mutator', 'mutator.cpp', cpp_args: '-fno-sanitize=fuzzer-no-link', build_by_default: false)

executable('fuzzer', 'entry.cpp', assembler_headers,
  link_whole: mutator, link_with: driver, link_args: '-fsanitize=fuzzer', dependencies: boost, build_by_default: false)
