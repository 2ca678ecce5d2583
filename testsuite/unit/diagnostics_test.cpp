#include "support/diagnostics.h"

#include <doctest/doctest.h>

#include "support/source_manager.h"

namespace prism {
namespace {

Severity severity_under(std::initializer_list<std::string_view> flags, Warning warning) {
  DiagnosticOptions options;
  for (const std::string_view flag : flags) REQUIRE(options.apply(flag));
  return options.severities()[static_cast<size_t>(warning)];
}

struct OneFile {
  OneFile() {
    sources.add_region({.start = {1}, .text = &sources.add_text("one\n\ttwo\n"), .file = sources.add_file_name("a.c")});
  }

  SourceManager sources;
  Diagnostics diagnostics{sources};
};

TEST_CASE("diagnostics: a warning's own flag outranks that of its group, in either order") {
  CHECK(severity_under({}, Warning::UnusedVariable) == Severity::Ignored);
  CHECK(severity_under({"all"}, Warning::UnusedVariable) == Severity::Warning);
  CHECK(severity_under({"no-unused-variable", "all"}, Warning::UnusedVariable) == Severity::Ignored);
  CHECK(severity_under({"all", "no-unused"}, Warning::UnusedVariable) == Severity::Ignored);
  CHECK(severity_under({"unused"}, Warning::UnusedParameter) == Severity::Ignored);
  CHECK(severity_under({"all", "extra"}, Warning::UnusedParameter) == Severity::Warning);
  CHECK(severity_under({"error=shadow"}, Warning::Shadow) == Severity::Error);
  CHECK(severity_under({"no-error=overflow", "error"}, Warning::Overflow) == Severity::Warning);
  CHECK(severity_under({"all", "format=0"}, Warning::Format) == Severity::Ignored);
}

TEST_CASE_FIXTURE(OneFile, "diagnostics: they are printed in source order, each with its notes") {
  diagnostics.error(SourceLocation{6}, "late").note(SourceLocation{1}, "its note");
  diagnostics.warning(Warning::Overflow, SourceLocation{2}, "early");
  CHECK(diagnostics.render() ==
        "a.c:1:2: warning: early [-Woverflow]\n    1 | one\n      |  ^~\n"
        "a.c:2:2: error: late\n    2 |         two\n      |         ^~~\n"
        "a.c:1:1: note: its note\n    1 | one\n      | ^~~\n");
}

TEST_CASE_FIXTURE(OneFile, "diagnostics: a pragma holds by position, whenever the warning is reported") {
  diagnostics.push_state();
  diagnostics.set_severity("shadow", Severity::Error, {3});
  diagnostics.pop_state({6});
  CHECK_FALSE(diagnostics.is_enabled(Warning::Shadow, {2}));
  CHECK_FALSE(diagnostics.is_enabled(Warning::Shadow, {7}));
  diagnostics.warning(Warning::Shadow, SourceLocation{4}, "shadows");
  CHECK(diagnostics.has_errors());
}

}  // namespace
}  // namespace prism
