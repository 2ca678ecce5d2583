#include "support/check.h"

namespace prism {

void internal_error(std::string_view message) { throw InternalError{std::string(message)}; }

void check_failed(const char* condition, const char* file, int line) {
  internal_error(std::string(file) + ":" + std::to_string(line) + ": check failed: " + condition);
}

}  // namespace prism
