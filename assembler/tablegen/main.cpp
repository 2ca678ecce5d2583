// tablegen HEADER SOURCE TABLE...: turns a family's instruction tables into C++ at build time.
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

#include "assembler/tablegen/generate.h"
#include "support/files.h"

namespace {

/// A file that stays the same keeps its time, so that nothing that includes it is compiled again.
void write_file(const std::string& path, const std::string& text) {
  if (const auto old = prism::read_file(path); old && old->bytes == text) return;
  std::ofstream file(path);
  if (!(file << text).flush()) throw prism::tablegen::TableError{path + ": error: cannot write the file"};
}

}  // namespace

int main(int count, char** arguments) {
  using namespace prism::tablegen;
  if (count < 4) {
    std::fputs("usage: tablegen HEADER SOURCE TABLE...\n", stderr);
    return 2;
  }
  try {
    const Table table = read_table({arguments + 3, arguments + count});
    write_file(arguments[1], generate_header(table));
    write_file(arguments[2], generate_source(table));
  } catch (const TableError& error) {
    std::fprintf(stderr, "%s\n", error.message.c_str());
    return 1;
  }
}
