// Checks of the compiler's own invariants. They stay on in every build: stopping is better than wrong code.
#pragma once

#include <string>
#include <string_view>

namespace prism {

/// Thrown when the compiler finds a fault in itself. The driver reports it and writes no output.
struct InternalError {
  std::string message;
};

[[noreturn, gnu::cold]] void internal_error(std::string_view message);
[[noreturn, gnu::cold]] void check_failed(const char* condition, const char* file, int line);

}  // namespace prism

#define PRISM_CHECK(condition) \
  (__builtin_expect(!(condition), 0) ? ::prism::check_failed(#condition, __FILE__, __LINE__) : void())
#define PRISM_UNREACHABLE() ::prism::check_failed("unreachable", __FILE__, __LINE__)
