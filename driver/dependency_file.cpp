#include "driver/dependency_file.h"

namespace prism::driver {

std::string quote_for_make(std::string_view path) {
  while (path.starts_with("./")) path.remove_prefix(std::min(path.find_first_not_of('/', 1), path.size()));
  std::string quoted;
  size_t backslashes = 0;
  for (const char character : path) {
    // Backslashes stand for themselves, except before a character that one would quote.
    if (character == ' ' || character == '\t' || character == '#') quoted.append(backslashes + 1, '\\');
    if (character == '$') quoted += '$';
    quoted += character;
    backslashes = character == '\\' ? backslashes + 1 : 0;
  }
  return quoted;
}

std::string dependency_rules(const DependencyOptions& options, std::string_view default_target, std::string_view source,
                             std::span<const frontend::Preprocessor::Dependency> headers) {
  std::string rule = options.targets.empty() ? quote_for_make(default_target) : "";
  for (const std::string& target : options.targets) append(rule, rule.empty() ? "" : " ", target);
  rule += ':';
  if (source != "-") append(rule, ' ', quote_for_make(source));

  std::string phony_rules;
  for (const auto& [path, is_system_header] : headers) {
    if (is_system_header && !options.lists_system_headers) continue;
    append(rule, " \\\n ", quote_for_make(path));
    if (options.adds_phony_targets) append(phony_rules, quote_for_make(path), ":\n");
  }
  return concat(rule, '\n', phony_rules);
}

}  // namespace prism::driver
