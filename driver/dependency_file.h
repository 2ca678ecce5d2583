// The rules that -M and -MD write for make.
#pragma once

#include <span>
#include <string>

#include "driver/invocation.h"
#include "frontend/preprocessor/preprocessor.h"

namespace prism::driver {

/// Throws an Error for a path that make would read as more than a name, however it is quoted.
std::string quote_for_make(std::string_view path);

/// `default_target` is used unless the options name targets.
std::string dependency_rules(const DependencyOptions& options, std::string_view default_target, std::string_view source,
                             std::span<const frontend::Preprocessor::Dependency> headers);

}  // namespace prism::driver
