// `.if` and its relatives, and the directives that only report.
#include <array>

#include "assembler/text/assembly.h"

namespace prism::assembler {
namespace {

using State = Condition::State;

enum Test : uint8_t { Zero, Negative, Positive, Defined, Blank, SameText, SameStrings, Inverted = 0x10 };

/// Up to a comma, or in apostrophes.
std::string read_compared_text(Parser& parser, bool is_last) {
  const std::string_view rest = parser.rest();
  const bool is_quoted = rest.size() >= 2 && rest[0] == '\'' && rest.find('\'', 1) != std::string_view::npos;
  const size_t length = is_quoted ? rest.find('\'', 1) + 1
                        : is_last ? rest.size()
                                  : std::min(rest.find(','), rest.size());
  parser.move_to(rest.data() + length);
  return std::string(is_quoted ? rest.substr(1, length - 2) : parser.with_text(rest.substr(0, length)).rest());
}

bool holds(Assembly& assembly, Parser& parser, int test) {
  switch (test) {
    case Zero: return parser.expect_constant() == 0;
    case Negative: return parser.expect_constant() < 0;
    case Positive: return parser.expect_constant() > 0;
    case Blank: return parser.take_rest().empty();
    case Defined: {
      assembly.needs_object = true;
      const NameId id = assembly.names.find(parser.expect_name());
      return id && assembly.names[id].kind != Name::Kind::Undefined;
    }
    default: {
      const std::string first = test == SameText ? read_compared_text(parser, false) : parser.expect_string();
      parser.expect(',');
      return first == (test == SameText ? read_compared_text(parser, true) : parser.expect_string());
    }
  }
}

/// The condition is open before its test is read, so that its `.endif` has a partner after an error too.
void open_condition(Assembly& assembly, Parser& parser, int test) {
  const bool is_skipped = assembly.macros.is_skipping();
  assembly.macros.conditions.push_back({State::Done, false, assembly.source.place()});
  if (is_skipped) {
    parser.take_rest();
    return;
  }
  const bool is_taken = holds(assembly, parser, test & ~Inverted) != ((test & Inverted) != 0);
  assembly.macros.conditions.back().state = is_taken ? State::Reading : State::Waiting;
}

Condition& innermost(Assembly& assembly) {
  if (assembly.macros.conditions.empty()) throw StatementError{nullptr, "there is no '.if' for this"};
  return assembly.macros.conditions.back();
}

void next_branch(Assembly& assembly, Parser& parser, int has_test) {
  Condition& condition = innermost(assembly);
  if (std::exchange(condition.has_else, has_test == 0)) throw StatementError{nullptr, "this follows an '.else'"};
  if (std::exchange(condition.state, State::Done) != State::Waiting) {
    parser.take_rest();
    return;
  }
  condition.state = has_test == 0 || parser.expect_constant() != 0 ? State::Reading : State::Waiting;
}

void close_condition(Assembly& assembly, Parser& /*parser*/, int /*argument*/) {
  innermost(assembly);
  assembly.macros.conditions.pop_back();
}

void report(Assembly& assembly, Parser& parser, int is_error) {
  std::string message = parser.at_end() ? "the text asks for this message" : parser.expect_string();
  if (is_error != 0) throw StatementError{nullptr, std::move(message)};
  assembly.warn(std::move(message));
}

void ignore(Assembly& /*assembly*/, Parser& parser, int /*argument*/) { parser.take_rest(); }

constexpr Directive::Scope condition = Directive::Scope::Condition;

constexpr auto directives = std::to_array<Directive>({
    {".if", open_condition, Zero | Inverted, condition},
    {".ifne", open_condition, Zero | Inverted, condition},
    {".ifeq", open_condition, Zero, condition},
    {".iflt", open_condition, Negative, condition},
    {".ifge", open_condition, Negative | Inverted, condition},
    {".ifgt", open_condition, Positive, condition},
    {".ifle", open_condition, Positive | Inverted, condition},
    {".ifdef", open_condition, Defined, condition},
    {".ifndef", open_condition, Defined | Inverted, condition},
    {".ifnotdef", open_condition, Defined | Inverted, condition},
    {".ifb", open_condition, Blank, condition},
    {".ifnb", open_condition, Blank | Inverted, condition},
    {".ifc", open_condition, SameText, condition},
    {".ifnc", open_condition, SameText | Inverted, condition},
    {".ifeqs", open_condition, SameStrings, condition},
    {".ifnes", open_condition, SameStrings | Inverted, condition},
    {".elseif", next_branch, 1, condition},
    {".else", next_branch, 0, condition},
    {".endif", close_condition, 0, condition},
    {".error", report, 1},
    {".err", report, 1},
    {".abort", report, 1},
    {".warning", report, 0},
    {".print", report, 0},
    // These only shape a listing.
    {".list", ignore},
    {".nolist", ignore},
    {".eject", ignore},
    {".title", ignore},
    {".sbttl", ignore},
    {".psize", ignore},
});

}  // namespace

std::span<const Directive> condition_directives() { return directives; }

}  // namespace prism::assembler
