// rulegen OUTPUT CLASS FILE...: turns a family's selection rules into C++ at build time.
// The files are its instruction tables (*.table) and its rules.
#include <cstdio>
#include <fstream>
#include <iterator>

#include "backends/rulegen/rules.h"

namespace {

std::string read_file(const std::string& path) {
  std::ifstream file(path);
  if (!file) prism::rulegen::fail(path, "cannot read the file");
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

int main(int count, char** arguments) {
  using namespace prism;
  if (count < 5) {
    std::fputs("usage: rulegen OUTPUT CLASS FILE...\n", stderr);
    return 2;
  }
  try {
    std::vector<std::string> tables;
    rulegen::RuleSets sets;
    for (const std::string& path : std::vector<std::string>(arguments + 3, arguments + count)) {
      if (path.ends_with(".table")) {
        tables.push_back(path);
      } else {
        rulegen::parse_rules(path, read_file(path), sets);
      }
    }
    for (rulegen::RuleSet& set : sets) rulegen::expand_and_check(set);
    const std::string text = rulegen::generate(sets, tablegen::read_table(tables), arguments[2]);
    if (!(std::ofstream(arguments[1]) << text).flush()) rulegen::fail(arguments[1], "cannot write the file");
  } catch (const tablegen::TableError& error) {
    std::fprintf(stderr, "%s\n", error.message.c_str());
    return 1;
  }
}
