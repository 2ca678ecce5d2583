#include "driver/option_table.h"

#include <algorithm>
#include <vector>

#include "support/spelling.h"
#include "support/text.h"

namespace prism::driver {
namespace {

enum class Form : uint8_t { Flag, Switch, Joined, Separate, Either, Section };

struct Option {
  Form form;
  std::string_view name;
  std::string_view placeholder;
  std::string_view help;
};

constexpr Option rows[] = {
#define SECTION(title) {Form::Section, "", "", title},
#define OPTION(form, name, placeholder, help, ...) {Form::form, name, placeholder, help},
#include "driver/options.def"
};

std::string negated(const Option& option) { return concat("-fno-", option.name.substr(2)); }

std::optional<OptionMatch> match(const Option& option, std::string_view word) {
  if (option.form == Form::Switch && word.starts_with("-fno-") && word.substr(5) == option.name.substr(2)) {
    return OptionMatch{.on = false};
  }
  if (!word.starts_with(option.name)) return std::nullopt;
  const std::string_view value = word.substr(option.name.size());
  if (!value.empty() && option.form != Form::Joined && option.form != Form::Either) return std::nullopt;
  return OptionMatch{
      .value = value,
      .takes_next_word = value.empty() && (option.form == Form::Separate || option.form == Form::Either)};
}

std::string usage_of(const Option& option) {
  if (option.form == Form::Switch) return concat("-f[no-]", option.name.substr(2));
  const bool is_apart = option.form == Form::Separate || option.form == Form::Either;
  return concat(option.name, is_apart ? " " : "", option.placeholder);
}

}  // namespace

std::optional<OptionMatch> match_option(std::string_view word) {
  if (word.starts_with("--print-")) word.remove_prefix(1);
  std::optional<OptionMatch> best;
  size_t index = 0;
  for (const Option& option : rows) {
    if (option.form == Form::Section) continue;
    if (std::optional<OptionMatch> found = match(option, word);
        found && (!best || found->value.size() < best->value.size())) {
      best = found;
      best->index = index;
    }
    ++index;
  }
  return best;
}

std::string suggest_option(std::string_view word) {
  if (const size_t equals = word.find('='); equals != std::string_view::npos) word = word.substr(0, equals + 1);
  std::string best;
  size_t best_distance = word.size() / 4 + 1;
  for (const Option& option : rows) {
    const std::string name =
        option.form == Form::Switch && word.starts_with("-fno") ? negated(option) : std::string(option.name);
    if (const size_t distance = edit_distance(word, name); distance < best_distance) {
      best = name;
      best_distance = distance;
    }
  }
  return best;
}

std::string help_text() {
  constexpr size_t help_column = 36;
  std::string text = "Usage: prismcc [OPTION | FILE | @FILE-OF-OPTIONS]...\n";
  for (const Option& option : rows) {
    if (option.form == Form::Section) {
      append(text, '\n', option.help, ":\n");
    } else if (!option.help.empty()) {
      std::string usage = concat("  ", usage_of(option), ' ');
      usage.resize(std::max(usage.size(), help_column), ' ');
      append(text, usage, option.help, '\n');
    }
  }
  return text;
}

}  // namespace prism::driver
