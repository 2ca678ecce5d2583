#include "driver/precompiled_headers.h"

#include "driver/error.h"
#include "driver/paths.h"
#include "support/json.h"
#include "support/text.h"

namespace prism::driver {

std::string precompiled_header(const std::string& path) {
  const std::string absolute = path.starts_with('/') ? path : concat(working_directory(), '/', path);
  if (absolute.find_first_of("\"\n\r") != std::string::npos)
    fail("cannot precompile ", json_string(absolute), ", since #include cannot name it");
  return concat("#include \"", absolute, "\"\n");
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
