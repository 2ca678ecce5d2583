#include "support/source_manager.h"

#include <doctest/doctest.h>

namespace prism {
namespace {

/// a.c includes b.h from its first line; its third line was joined to the second, and #line renumbers the last.
struct TwoFiles {
  TwoFiles() {
    const SourceText& main = sources.add_text("#include\nint a;\nend\n", {13});
    const SourceText& header = sources.add_text("int b;\n");
    sources.add_region({.start = {1}, .text = &main, .file = a});
    sources.add_region({.start = {11}, .text = &header, .file = b, .included_from = {2}, .is_system_header = true});
    sources.add_region({.start = {19}, .text_offset = 9, .text = &main, .file = a});
    sources.add_region({.start = {27}, .text_offset = 16, .text = &main, .file = a, .line_shift = 96});
  }

  SourceManager sources;
  FileId a = sources.add_file_name("a.c");
  FileId b = sources.add_file_name("b.h");
};

TEST_CASE_FIXTURE(TwoFiles, "source manager: positions follow includes, joined lines and #line") {
  CHECK(sources.position({}) == SourcePosition{});
  CHECK(sources.position({2}) == SourcePosition{a, 1, 2});
  CHECK(sources.position({15}) == SourcePosition{b, 1, 5});
  CHECK(sources.position({19}) == SourcePosition{a, 2, 1});
  CHECK(sources.position({24}) == SourcePosition{a, 3, 2});
  CHECK(sources.position({29}) == SourcePosition{a, 100, 3});
  CHECK(sources.line_text({15}) == "int b;");
  CHECK(sources.is_in_system_header({15}));
  CHECK_FALSE(sources.is_in_system_header({19}));
  CHECK(sources.add_file_name("b.h") == b);
}

TEST_CASE_FIXTURE(TwoFiles, "source manager: a cursor's answer does not depend on its previous question") {
  for (uint32_t first = 0; first < 31; ++first) {
    for (uint32_t second = 0; second < 31; ++second) {
      SourceManager::Cursor cursor(sources);
      cursor.position({first});
      REQUIRE(cursor.position({second}) == sources.position({second}));
    }
  }
}

}  // namespace
}  // namespace prism
