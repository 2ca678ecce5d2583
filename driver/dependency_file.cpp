#include "driver/dependency_file.h"

#include "driver/error.h"
#include "support/json.h"
#include "support/words.h"

namespace prism::driver {

std::string quote_for_make(std::string_view path) {
  // What follows a semicolon would be a command, and what follows a line break another rule.
  if (path.find_first_of({";\n\0", 3}) != std::string_view::npos || path.ends_with('\\'))
    fail("a rule for make cannot name ", json_string(path));
  while (path.starts_with("./")) path.remove_prefix(std::min(path.find_first_not_of('/', 1), path.size()));
  std::string quoted;
  size_t backslashes = 0;
  for (const char character : path) {
    // Backslashes stand for themselves, except before a character that one would quote.
    if (character == ' ' || character == '\t' || character == '#' || character == ':')
      quoted.append(backslashes + 1, '\\');
    if (character == '$') quoted += '$';
    quoted += character;
    backslashes = character == '\\' ? backslashes + 1 : 0;
  }
  return quoted;
}

std::string dependency_rules(const DependencyOptions& options, std::string_view default_target, std::string_view source,
                             std::span<const frontend::Preprocessor::Dependency> headers) {
  std::string rule = options.targets.empty() ? quote_for_make(default_target) : join(options.targets, " ");
  rule += ':';
  if (source != "-") append(rule, ' ', quote_for_make(source));

  std::string phony_rules;
  for (const auto& [path, is_system_header] : headers) {
    if (is_system_header && !options.lists_system_headers) continue;
    append(rule, " \\\n ", quote_for_make(path));
    // With an equals sign, the rule would set a variable.
    if (options.adds_phony_targets && path.find('=') == std::string::npos)
      append(phony_rules, quote_for_make(path), ":\n");
  }
  return concat(rule, '\n', phony_rules);
}

}  // namespace prism::driver
