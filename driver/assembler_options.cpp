#include "driver/assembler_options.h"

#include "driver/error.h"

namespace prism::driver {
namespace {

/// They tune the output, or ask for what is done anyway.
constexpr std::string_view harmless =
    "--warn --32 --64 -O* --no-pad-sections --nocompress-debug-sections --compress-debug-sections* "
    "--generate-missing-build-notes=no -mrelax-relocations=* -mx86-used-note=no --reduce-memory-overheads";

/// -a, the letters that choose what a listing shows, and perhaps `=FILE`.
bool asks_for_listing(std::string_view word) {
  return word.starts_with("-a") &&
         word.substr(0, word.find('=')).find_first_not_of("cdghlmns", 2) == std::string_view::npos;
}

void define(std::string_view setting, assembler::TextOptions& options) {
  const size_t equals = setting.find('=');
  if (equals == std::string_view::npos) fail("the assembler's --defsym needs a value of the form NAME=VALUE");
  options.definitions.emplace_back(setting.substr(0, equals), setting.substr(equals + 1));
}

}  // namespace

void read_assembler_options(std::span<const std::string> words, Invocation& invocation) {
  assembler::TextOptions& options = invocation.assembly;
  for (size_t index = 0; index < words.size(); ++index) {
    const std::string_view word = words[index];
    const auto value = [&](std::string_view name) -> std::string_view {
      if (word != name) return word.substr(name.size() + (name.starts_with("--") ? 1 : 0));
      if (++index == words.size()) fail("missing argument to the assembler's '", word, "'");
      return words[index];
    };
    if (is_listed(harmless, word)) continue;
    if (word == "--version") {
      invocation.queries.push_back({Query::Kind::AssemblerVersion});
    } else if (word.starts_with("-I")) {
      options.include_directories.emplace_back(value("-I"));
    } else if (is_listed("--defsym --defsym=* -defsym", word)) {
      define(value(word == "-defsym" ? word : "--defsym"), options);
    } else if (is_listed("--execstack --noexecstack", word)) {
      options.has_executable_stack = word == "--execstack";
    } else if (word == "--fatal-warnings") {
      options.warnings_are_errors = true;
    } else if (is_listed("-W --no-warn", word)) {
      options.no_warnings = true;
    } else if (is_listed("-L --keep-locals", word)) {
      options.keeps_temporary_labels = true;
    } else if (is_listed("-g --gen-debug -gdwarf* --gdwarf*", word)) {
      options.dwarf_version = word.ends_with('5') ? 5 : 4;
    } else if (is_listed("-m* -EB -EL", word)) {
      options.family_options.emplace_back(word);
    } else if (asks_for_listing(word)) {
      std::string& listing = invocation.side_outputs.listing;
      if (const size_t equals = word.find('='); equals != std::string_view::npos) listing = word.substr(equals + 1);
      if (listing.empty()) listing = "-";
    } else {
      fail("unrecognized command-line option '", word, "' for the assembler");
    }
  }
}

}  // namespace prism::driver
