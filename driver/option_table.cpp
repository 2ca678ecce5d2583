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

/// A bare hyphen would be set as one that a shell does not take.
std::string for_roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char character : text) append(escaped, character == '-' ? "\\" : "", character);
  return escaped;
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

std::string manual_page(std::string_view version) {
  std::string text = concat(".TH PRISMCC 1 \"\" \"prismcc ", version, R"("
.SH NAME
prismcc \- an optimizing C cross compiler
.SH SYNOPSIS
.B prismcc
.RI [ OPTION " | " FILE " | @" FILE\-OF\-OPTIONS ]...
.SH DESCRIPTION
Compiles C and assembly to ELF objects, and links them with the target's linker. It takes the options of gcc.
The target is that of \-\-target; else that of the program's name, such as aarch64\-linux\-gnu\-prismcc; else the host.
.SH OPTIONS
)");
  for (const Option& option : rows) {
    if (option.form == Form::Section) {
      append(text, ".SS ", option.help, '\n');
    } else if (!option.help.empty()) {
      append(text, ".TP\n\\fB", for_roff(usage_of(option)), "\\fR\n", for_roff(option.help), '\n');
    }
  }
  return text + R"(.SH ENVIRONMENT
CPATH, C_INCLUDE_PATH, LIBRARY_PATH, SOURCE_DATE_EPOCH and TMPDIR work as in gcc.
MAKEFLAGS names the jobserver. The compiled runtime is kept under XDG_CACHE_HOME.
.SH EXIT STATUS
0 on success, and otherwise 1.
.SH SEE ALSO
The manual, which is installed in share/doc/prismcc.
)";
}

std::vector<std::string> option_names() {
  std::vector<std::string> names;
  for (const Option& option : rows) {
    if (option.form != Form::Section) names.push_back(std::string(option.name));
    if (option.form == Form::Switch) names.push_back(negated(option));
  }
  return names;
}

}  // namespace prism::driver
