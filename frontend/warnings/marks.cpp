#include "frontend/warnings/marks.h"

#include <algorithm>

#include "support/small_vector.h"

namespace prism::frontend {
namespace {

/// Of a longer expression only a part is underlined, so that many messages about one chain stay cheap.
constexpr size_t most_nodes = 100;

SourceRange extent(const Expr* expression) {
  SourceRange range;
  SmallVector<const Expr*, 16> pending{expression};
  for (size_t count = 0; count < most_nodes && !pending.empty(); ++count) {
    const Expr* node = pending.back();
    pending.pop_back();
    if (!node) continue;
    if (node->location) {
      range.first = range.first ? std::min(range.first, node->location) : node->location;
      range.last = std::max(range.last, node->location);
    }
    if (node->is(ExprKind::Statements)) continue;
    if (node->is(ExprKind::Conditional)) pending.push_back(node->condition);
    pending.insert(pending.end(), {node->right, node->left});
  }
  return range;
}

bool is_conversion(const Expr* expression) {
  return expression->is(ExprKind::Convert) ||
         (expression->is_number() && expression->left && !expression->right && expression->op != Operator::SizeOf);
}

}  // namespace

Marks marks(const Expr* expression) { return {expression->location, extent(expression)}; }

Marks marks(SourceLocation caret, const Expr* first, const Expr* second) {
  return {caret, extent(first), extent(second)};
}

const Expr* as_written(const Expr* expression) {
  while (is_conversion(expression) && !expression->is_explicit) expression = expression->left;
  return expression;
}

std::string_view spelling_of(Operator op) {
  constexpr std::string_view spellings[] = {"+", "-", "*",  "/",  "%", "<<", ">>", "&",
                                            "|", "^", "==", "!=", "<", "<=", ">",  ">="};
  return spellings[static_cast<size_t>(op)];
}

}  // namespace prism::frontend
