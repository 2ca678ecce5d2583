// prismcc's own libgcc.a and start files. Their sources are in the binary; the first link with a set of machine options
// compiles them, and later ones find them in the user's cache.
#pragma once

#include <optional>
#include <string>

#include "driver/invocation.h"
#include "driver/output_files.h"
#include "driver/scheduler.h"

namespace prism::driver {

/// Whether the runtime has a file of this name.
bool is_runtime_file(const Invocation& invocation, std::string_view name);

/// The folder in the cache for the invocation's runtime, which may not be there yet.
std::string runtime_cache_folder(const Invocation& invocation);

/// Gives the folder that holds the runtime: that of the cache or, if it cannot be written, a temporary one.
std::string provide_runtime(const Invocation& invocation, Scheduler& scheduler, OutputFiles& files);

/// Gives a folder in the cache that holds prismcc's own headers, for builds that pair -nostdinc with -isystem.
std::string provide_headers(OutputFiles& files);

}  // namespace prism::driver
