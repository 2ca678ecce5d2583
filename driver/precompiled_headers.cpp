#include "driver/precompiled_headers.h"

#include "driver/paths.h"
#include "support/text.h"

namespace prism::driver {

std::string precompiled_header(const std::string& path) {
  return concat("#include \"", path.starts_with('/') ? "" : working_directory() + '/', path, "\"\n");
}

void use_precompiled_headers(frontend::PreprocessorOptions& options) {
  for (std::string& name : options.forced_headers) {
    for (size_t index = 0; index <= options.directories.size(); ++index) {
      const std::string path = index == 0 ? name : concat(options.directories[index - 1].path, '/', name);
      if (is_regular_file(path)) break;
      if (!is_regular_file(path + ".gch")) continue;
      name = path + ".gch";
      break;
    }
  }
}

}  // namespace prism::driver
