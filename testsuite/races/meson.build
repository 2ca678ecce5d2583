# The compiler with plain threads for TBB's, and with delays. This scheduler takes the place of the library's.
executable('prismcc', '../../driver/main.cpp', '../../driver/scheduler.cpp', 'delays.cpp', assembler_headers,
  link_with: driver, link_args: '-Wl,--wrap=pthread_mutex_lock', dependencies: boost, build_by_default: false)
