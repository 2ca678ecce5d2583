// prismcc reads headers quickly enough to need no precompiled form. For the builds that ask for one, a .gch file is a
// line that includes its header.
#pragma once

#include <string>

#include "frontend/preprocessor/options.h"

namespace prism::driver {

/// The text of the .gch file for the header at `path`.
std::string precompiled_header(const std::string& path);

/// Where the first place that has NAME or NAME.gch has only the latter, makes `-include NAME` read that.
void use_precompiled_headers(frontend::PreprocessorOptions& options);

}  // namespace prism::driver
