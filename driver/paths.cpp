#include "driver/paths.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <memory>

#include "support/text.h"

namespace prism::driver {

std::string_view file_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view suffix_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  return name.substr(std::min(name.rfind('.'), name.size()));
}

std::string with_suffix(std::string_view path, std::string_view suffix) {
  return concat(path.substr(0, path.size() - suffix_of(path).size()), suffix);
}

std::string as_argument(std::string_view path) {
  return concat(path.starts_with('-') || path.starts_with('@') ? "./" : "", path);
}

std::string working_directory() {
  const std::unique_ptr<char, void (*)(void*)> path(get_current_dir_name(), std::free);
  return path ? path.get() : ".";
}

std::optional<FileIdentity> identity_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileIdentity{status.st_dev, status.st_ino};
}

bool is_regular_file(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

}  // namespace prism::driver
