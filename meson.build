project('prismcc', 'cpp',
  version: '0.1.0',
  meson_version: '>=1.0',
  default_options: ['cpp_std=c++20', 'optimization=2', 'debug=false', 'warning_level=2', 'b_staticpic=false'])

# Every include names its folder, from the root of the sources or of the generated files.
add_project_arguments(
  '-I' + meson.project_source_root(),
  '-I' + meson.project_build_root(),
  '-Wno-missing-field-initializers',
  language: 'cpp')

# g++ 12 sees a read past the end in each move of a small_vector, on a path that cannot be taken.
add_project_arguments(meson.get_compiler('cpp').get_supported_arguments('-Wno-stringop-overread'), language: 'cpp')

# A compiler starts thousands of times in a build. At a fixed address, its tables need no relocating each time.
add_project_arguments('-fno-pie', language: 'cpp')
add_project_link_arguments('-no-pie', language: 'cpp')

boost = dependency('boost', version: '>=1.81', include_type: 'system')
precompiled = meson.project_source_root() / 'support/precompiled/libraries.h'

subdir('support')
subdir('assembler')
subdir('middle')
subdir('frontend')
subdir('backends')
subdir('runtime')
subdir('driver')

prismcc = executable('prismcc', 'driver/main.cpp', heap, assembler_headers, link_with: driver, install: true)

subdir('packaging')
subdir('testsuite')
