// Rewriting the paths that end up in the output, so that a build does not depend on where it ran.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace prism {

struct PrefixMapping {
  std::string from;
  std::string to;
};

/// The last mapping that matches is used.
inline std::string apply_prefix_mappings(std::span<const PrefixMapping> mappings, std::string_view path) {
  for (auto mapping = mappings.rbegin(); mapping != mappings.rend(); ++mapping) {
    if (path.starts_with(mapping->from)) return mapping->to + std::string(path.substr(mapping->from.size()));
  }
  return std::string(path);
}

}  // namespace prism
