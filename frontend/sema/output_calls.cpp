#include "frontend/sema/output_calls.h"

#include "frontend/sema/calls.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/literals.h"
#include "frontend/sema/queries.h"

namespace prism::frontend {
namespace {

struct Printer {
  std::string_view name;
  unsigned format_index;
  bool has_stream;
  bool has_va_list;
};

constexpr Printer printers[] = {
    {"printf", 0, false, false},       {"vprintf", 0, false, true},       {"fprintf", 1, true, false},
    {"vfprintf", 1, true, true},       {"__printf_chk", 1, false, false}, {"__vprintf_chk", 1, false, true},
    {"__fprintf_chk", 2, true, false}, {"__vfprintf_chk", 2, true, true},
};

const Printer* find_printer(const Expr* call) {
  const Global* function = call->is(ExprKind::Call) ? callee_of(call) : nullptr;
  if (!function || !function->builtin || !function->type->has_prototype) return nullptr;
  for (const Printer& printer : printers) {
    if (printer.name == function->builtin->name) return &printer;
  }
  return nullptr;
}

/// Each function gives the simpler call, or null.
class OutputCall {
 public:
  OutputCall(Context& context, const Printer& printer, const Expr& call)
      : context_(context), printer_(printer), call_(call), stream_(printer.has_stream ? call.arguments[0] : nullptr) {}

  Expr* simplify() {
    Expr* format = call_.arguments[printer_.format_index];
    const std::optional<std::string_view> text = literal_text(format);
    if (!text || !drops_no_effects()) return nullptr;
    const std::span<Expr*> values = call_.arguments.subspan(printer_.format_index + 1 + printer_.has_va_list);
    if (values.empty()) return text->find('%') == std::string_view::npos ? write_text(*text, format) : nullptr;
    if (values.size() != 1) return nullptr;

    Expr* value = values[0];
    if (*text == "%c" && value->type->is(TypeKind::Int) && !is_builtin_call(value, Builtin::VaPack))
      return write_character(value);
    if (!value->type->is_pointer()) return nullptr;
    if (*text == "%s\n" && !stream_) return call("puts", {value});
    if (*text != "%s") return nullptr;
    if (const std::optional<std::string_view> known = literal_text(value)) return write_text(*known, value);
    return stream_ ? call("fputs", {value, stream_}) : nullptr;
  }

 private:
  /// The flag of a checking function and the va_list are not passed on, and the stream is evaluated later or never.
  bool drops_no_effects() const {
    const std::span<Expr*> named = call_.arguments.first(printer_.format_index + 1 + printer_.has_va_list);
    return std::none_of(named.begin(), named.end(), [](const Expr* argument) { return argument->has_effects; });
  }

  Expr* write_text(std::string_view text, Expr* pointer) {
    const SourceLocation location = call_.location;
    if (text.empty()) return context_.make_integer(call_.type, 0, location);
    if (text.size() == 1)
      return write_character(context_.make_integer(context_.types.int_type(), static_cast<uint8_t>(text[0]), location));
    if (stream_) return call("fputs", {pointer, stream_});
    if (!text.ends_with('\n')) return nullptr;
    text.remove_suffix(1);
    return call("puts", {value_of(context_, make_string(context_, text, location))});
  }

  Expr* write_character(Expr* character) {
    return stream_ ? call("fputc", {character, stream_}) : call("putchar", {character});
  }

  Expr* call(std::string_view name, std::initializer_list<Expr*> arguments) {
    // A program's own function of that name may do anything, such as call printf.
    const Identifier* plain_name = context_.identifiers.intern(name);
    const Global* own = context_.find_linked(plain_name);
    if (!library_description(context_, plain_name)) return nullptr;
    if (own && (!own->builtin || own == context_.body->function || (own->is_defined && !own->is_inline_only())))
      return nullptr;
    return call_library(context_, name, {arguments.begin(), arguments.size()}, call_.location);
  }

  Context& context_;
  const Printer& printer_;
  const Expr& call_;
  Expr* stream_;
};

}  // namespace

Expr* simplify_output_call(Context& context, Expr* discarded) {
  if (!context.language.optimize) return discarded;
  const bool is_cast = discarded->is(ExprKind::Convert) && discarded->type->is_void();
  const Expr* call = is_cast ? discarded->left : discarded;
  const Printer* printer = find_printer(call);
  Expr* simpler = printer ? OutputCall(context, *printer, *call).simplify() : nullptr;
  if (!simpler) return discarded;
  context.body->references[call->left->left->global.reference] = nullptr;
  return simpler;
}

}  // namespace prism::frontend
