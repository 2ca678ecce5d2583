#include "frontend/warnings/statements.h"

#include <algorithm>
#include <cctype>
#include <vector>

#include "frontend/sema/fold.h"
#include "frontend/sema/type_names.h"
#include "frontend/warnings/marks.h"
#include "support/source_manager.h"

namespace prism::frontend {
namespace {

/// No more of the text before a token than this is read.
constexpr size_t farthest_look = 2000;
constexpr size_t nowhere = std::string_view::npos;

std::string_view text_between(const SourceManager& sources, SourceLocation first, SourceLocation last) {
  const std::string_view before = sources.text_before(last);
  const size_t distance = first < last ? last.offset - first.offset : farthest_look;
  return before.substr(before.size() - std::min({before.size(), distance, farthest_look}));
}

std::string_view line_before(const SourceManager& sources, SourceLocation location) {
  const std::string_view text = text_between(sources, location, location);
  return text.substr(text.rfind('\n') + 1);
}

/// The blanks at the start of a token's line.
std::string_view indentation(const SourceManager& sources, SourceLocation location) {
  const std::string_view line = line_before(sources, location);
  return line.substr(0, line.find_first_not_of(" \t"));
}

/// gcc takes only certain spellings. This takes all of them, and whatever else says the same.
bool excuses_fallthrough(std::string text, unsigned level) {
  if (level == 1) return text.find("/*") != nowhere || text.find("//") != nowhere;
  std::erase_if(text, [](unsigned char character) { return std::isalpha(character) == 0; });
  for (char& letter : text) letter |= 0x20;
  return level < 5 && (text.find("fallthr") != nowhere || text.find("fallsthr") != nowhere);
}

/// Whether a case starts with a jump, so that falling into it is as good as a `break`. To gcc, a loop that tests first
/// starts with one too.
bool starts_with_jump(const Statement* statement) {
  while (statement) {
    switch (statement->kind) {
      case StatementKind::Declaration:
        if (statement->as<DeclarationStatement>().initializer) return false;
        [[fallthrough]];
      case StatementKind::Label: statement = statement->next; break;
      case StatementKind::Block: statement = statement->as<BlockStatement>().first; break;
      case StatementKind::Loop:
        if (statement->as<LoopStatement>().tests_first) return true;
        statement = statement->as<LoopStatement>().body;
        break;
      case StatementKind::Expression: return !statement->as<ExpressionStatement>().expression->has_effects;
      default: return statement->kind == StatementKind::Goto || statement->kind == StatementKind::Return;
    }
  }
  return true;
}

void check_enumerators(Context& context, const SwitchStatement& statement, const Expr* written) {
  const Type* type = statement.value->type;
  const Warning warning =
      statement.default_label || !context.may_warn(Warning::Switch) ? Warning::SwitchEnum : Warning::Switch;
  std::vector<Uint128> values;
  for (const Enumerator& enumerator : written->type->tag->enumerators) {
    const Uint128 value = values.emplace_back(wrap_integer(enumerator.value, type));
    if (!context.may_warn(warning)) continue;
    const auto found = std::partition_point(
        statement.cases.begin(), statement.cases.end(),
        [&](const SwitchCase& each) { return *fold_binary(Operator::Less, type, each.high, value); });
    if (found != statement.cases.end() && *fold_binary(Operator::LessEqual, type, found->low, value)) continue;
    const Binding* binding = enumerator.name->ordinary;
    if (binding && binding->entity->attributes.has(AttributeKind::Unused)) continue;
    context.warning(warning, marks(statement.location, written), "enumeration value '", enumerator.name,
                    "' not handled in switch");
  }
  std::sort(values.begin(), values.end());
  for (const SwitchCase& each : statement.cases) {
    if (std::binary_search(values.begin(), values.end(), each.low)) continue;
    context.warning(Warning::Switch, each.location, "case value '", static_cast<int64_t>(each.low),
                    "' not in enumerated type '", written->type->unqualified, "'");
  }
}

}  // namespace

void warn_about_indentation(Context& context, const Token& guard, const Token& body, const Token& next) {
  using enum TokenKind;
  if (!context.may_warn(Warning::MisleadingIndentation) || !body.has(Token::StartsLine) || !next.has(Token::StartsLine))
    return;
  if (body.is(LeftBrace) || body.is(Semicolon) || next.is(RightBrace) || next.is(KwElse) || next.is(Semicolon) ||
      next.is(EndOfFile) || ((guard.flags | body.flags | next.flags) & Token::FromMacro))
    return;
  const SourceManager& sources = context.sources;
  const std::string_view lead = line_before(sources, guard.location);
  if (lead.find_first_not_of(" \t}else") != nowhere) return;
  const std::string_view outer = indentation(sources, guard.location), inner = indentation(sources, body.location);
  if (inner.size() <= outer.size() || !inner.starts_with(outer) || indentation(sources, next.location) != inner) return;
  // A directive in between explains it.
  if (text_between(sources, guard.location, next.location).find('#') != nowhere) return;
  context.warning(Warning::MisleadingIndentation, guard.location, "this '", guard.text(), "' clause does not guard...")
      .note(next.location, "...this statement, but the latter is misleadingly indented as if it were guarded by the '",
            guard.text(), "'");
}

void warn_about_switch(Context& context, const SwitchStatement& statement, const Expr* written) {
  const Type* type = written->type;
  if (statement.value->is_error()) return;
  if (!statement.default_label)
    context.warning(Warning::SwitchDefault, statement.location, "switch missing default case");
  if (written->is_number() || statement.cases.empty()) return;
  if (type->is(TypeKind::Enum)) {
    if (context.may_warn(Warning::Switch) || context.may_warn(Warning::SwitchEnum))
      check_enumerators(context, statement, written);
    return;
  }
  if (type->width() >= statement.value->type->width() || type->is_bool()) return;
  for (const SwitchCase& each : statement.cases) {
    if (is_representable(each.low, statement.value->type, type)) continue;
    context.warning(Warning::SwitchOutsideRange, each.location, "case label value is outside the range of '",
                    type->unqualified, "'");
  }
}

void warn_about_fallthrough(Context& context, const Statement& before, const LabelStatement& label,
                            SourceLocation previous_case) {
  const Statement* last = &before;
  while (last && last->kind == StatementKind::Block) {
    last = last->as<BlockStatement>().first;
    while (last && last->next) last = last->next;
  }
  if (!last || last->kind == StatementKind::Label || starts_with_jump(label.next)) return;

  const std::vector<SourceLocation>& marked = context.function.fallthroughs;
  const auto mark = std::lower_bound(marked.begin(), marked.end(), std::min(previous_case, last->location));
  if (mark != marked.end() && *mark <= label.location) return;
  const std::string_view text = text_between(context.sources, last->location, label.location);
  if (excuses_fallthrough(std::string(text), context.diagnostics.options().fallthrough_level)) return;
  context.warning(Warning::ImplicitFallthrough, last->location, "this statement may fall through")
      .note(label.location, "here");
}

}  // namespace prism::frontend
