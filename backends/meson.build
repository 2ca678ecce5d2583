# Each folder adds its files to these lists.
backend_sources = []
backend_generated = []

subdir('codegen')

backends = static_library('backends', backend_sources, backend_generated, link_with: [middle, support], dependencies: boost)
