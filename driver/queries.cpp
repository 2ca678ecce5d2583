#include "driver/queries.h"

#include "driver/configuration.h"
#include "driver/option_table.h"
#include "driver/toolchain.h"
#include "support/words.h"

namespace prism::driver {
namespace {

std::string identity(const Invocation& invocation) {
  return concat(version, " (compatible with GCC ", invocation.preprocessor.gnu_version, ")\n");
}

std::string list_targets() {
  constexpr size_t status_column = 26;
  std::string text;
  for (const Target& target : all_targets()) {
    const std::string words[] = {"prismcc", concat("--target=", target.triple)};
    const Invocation invocation = parse_command_line(words);
    const Toolchain toolchain(invocation);
    std::string missing;
    if (!toolchain.find_linker()) append(missing, ' ', toolchain.linker_package());
    if (!target.is_bare_metal() && !toolchain.has_c_library()) append(missing, ' ', toolchain.library_package());
    append(text, target.triple, std::string(status_column - target.triple.size(), ' '),
           missing.empty() ? "compiles and links" : "compiles; to link, install", missing,
           missing.empty() && !toolchain.has_c_library() ? ", with no C library\n" : "\n");
  }
  return text;
}

std::string list_completions(std::string_view start) {
  std::vector<std::string> words = option_names();
  if (start.starts_with("--target=")) {
    words.clear();
    for (const Target& target : all_targets()) words.push_back(concat("--target=", target.triple));
  }
  std::string text;
  for (const std::string& word : words) {
    if (word.starts_with(start)) append(text, word, '\n');
  }
  return text;
}

}  // namespace

std::string answer(const Query& query, const Invocation& invocation) {
  const Target& target = *invocation.target;
  const Toolchain toolchain(invocation);
  const std::string& sysroot = invocation.search.sysroot;
  switch (query.kind) {
    case Query::Kind::Help: return help_text();
    // Meson looks for the name of the foundation to tell that a compiler takes gcc's options.
    case Query::Kind::Version:
      return concat("prismcc ", identity(invocation), "Not a product of the Free Software Foundation.\n");
    case Query::Kind::Machine: return concat(target.triple, '\n');
    case Query::Kind::MajorVersion: return concat(split(invocation.preprocessor.gnu_version, '.').front(), '\n');
    case Query::Kind::FullVersion: return invocation.preprocessor.gnu_version + '\n';
    case Query::Kind::Targets: return list_targets();
    case Query::Kind::SearchDirectories:
      return concat("install: ", toolchain.gcc_directory().value_or(""),
                    "\nprograms: =", join(toolchain.program_directories(), ":"),
                    "\nlibraries: =", join(toolchain.library_directories(), ":"), '\n');
    case Query::Kind::Program:
      return (query.operand == "ld" ? toolchain.find_linker() : toolchain.find_program(query.operand))
                 .value_or(query.operand) +
             '\n';
    case Query::Kind::File: return toolchain.find_library_file(query.operand).value_or(query.operand) + '\n';
    case Query::Kind::Sysroot: return sysroot.empty() ? "" : sysroot + '\n';
    case Query::Kind::Multiarch: return concat(target.multiarch(), '\n');
    case Query::Kind::Manual: return manual_page(version);
    case Query::Kind::Completions: return list_completions(query.operand);
    // Linux's makefiles want these first words, and a version of binutils last.
    case Query::Kind::AssemblerVersion: return concat("GNU assembler (its like, in prismcc ", version, ") 2.40\n");
    case Query::Kind::MultilibDirectory:
    case Query::Kind::OsDirectory: break;
  }
  if (target.is_bare_metal()) return invocation.platform.multilib + '\n';
  return query.kind == Query::Kind::OsDirectory && !target.triple.starts_with("arm-") ? "../lib\n" : ".\n";
}

std::string verbose_banner(const Invocation& invocation) {
  return concat("Target: ", invocation.target->triple,
                "\nThread model: ", invocation.target->is_bare_metal() ? "single" : "posix", "\nprismcc version ",
                identity(invocation));
}

std::string describe_header_search(const Invocation& invocation) {
  using Kind = frontend::IncludeDirectory::Kind;
  std::string quoted = "#include \"...\" search starts here:\n";
  std::string angled = "#include <...> search starts here:\n";
  for (const auto& [kind, path] : invocation.preprocessor.directories) {
    if (kind != Kind::Embedded) append(kind == Kind::Quoted ? quoted : angled, ' ', path, '\n');
  }
  return concat(quoted, angled, "End of search list.\n");
}

}  // namespace prism::driver
