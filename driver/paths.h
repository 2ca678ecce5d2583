// Paths and what lies at them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/files.h"

namespace prism::driver {

/// "b.c" of "a/b.c".
std::string_view file_name_of(std::string_view path);
/// ".c" of "a/b.c"; empty if there is none.
std::string_view suffix_of(std::string_view path);
/// "a/b.o" of "a/b.c" and ".o".
std::string with_suffix(std::string_view path, std::string_view suffix);
/// The same path, in a form that a program does not take for an option or for a response file.
std::string as_argument(std::string_view path);

std::string working_directory();

/// Gives nothing if the path leads nowhere.
std::optional<FileIdentity> identity_of(const std::string& path);
bool is_regular_file(const std::string& path);

}  // namespace prism::driver
