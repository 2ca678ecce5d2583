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

driver = static_library('driver', runtime_headers, assembler_headers, files(
  'assemble.cpp',
  'command_line.cpp',
  'compilation.cpp',
  'dependency_file.cpp',
  'driver.cpp',
  'linker.cpp',
  'option_table.cpp',
  'output_files.cpp',
  'paths.cpp',
  'queries.cpp',
  'response_files.cpp',
  'scheduler.cpp',
  'targets.cpp',
  'task_graph.cpp',
  'timeline.cpp',
  'toolchain.cpp',
  'unimplemented_options.cpp',
), link_with: [frontend, backends], dependencies: [boost, dependency('tbb', include_type: 'system')])
