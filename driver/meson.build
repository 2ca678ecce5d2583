# Meson's names for processors, where they are not those of the triples.
host_processor = host_machine.cpu_family()
if host_machine.endian() == 'little'
  names = {'x86': 'i686', 'ppc64': 'ppc64le', 'mips': 'mipsel', 'mips64': 'mips64el'}
  host_processor = names.get(host_processor, host_processor)
endif
configure_file(
  input: 'configuration.h.in',
  output: 'configuration.h',
  configuration: {'version': meson.project_version(), 'host_processor': host_processor})

# Replaces `operator new`, so it belongs to an executable and to no library. A sanitizer has to bring its own.
heap = get_option('b_sanitize') == 'none' ? files('heap.cpp') : []

driver = static_library('driver', runtime_files, assembler_headers, files(
  'assemble.cpp',
  'assembler_options.cpp',
  'command_line.cpp',
  'compilation.cpp',
  'cores.cpp',
  'dependency_file.cpp',
  'driver.cpp',
  'interpret.cpp',
  'link/archive.cpp',
  'link/elf_file.cpp',
  'link/float_abi.cpp',
  'link/linker.cpp',
  'link/runtime_library.cpp',
  'link/stack_report.cpp',
  'llvm_input.cpp',
  'option_table.cpp',
  'output_files.cpp',
  'paths.cpp',
  'precompiled_headers.cpp',
  'queries.cpp',
  'response_files.cpp',
  'scheduler.cpp',
  'targets.cpp',
  'task_graph.cpp',
  'timeline.cpp',
  'toolchain.cpp',
  'unimplemented_options.cpp',
), link_with: [frontend, backends], dependencies: [boost, dependency('tbb', include_type: 'system')],
  cpp_pch: precompiled)
