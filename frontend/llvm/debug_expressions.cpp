#include "frontend/llvm/debug_expressions.h"

#include <algorithm>

#include "frontend/llvm/integers.h"
#include "frontend/llvm/operators.h"

namespace prism::llvm {
namespace {

using ir::Opcode;
using Kind = Token::Kind;

struct Operator {
  Spelling<11> name;
  Opcode opcode;
};

// clang-format off
constexpr Operator operators[] = {
    {"DW_OP_plus", Opcode::Add}, {"DW_OP_minus", Opcode::Subtract}, {"DW_OP_mul", Opcode::Multiply},
    {"DW_OP_and", Opcode::And}, {"DW_OP_or", Opcode::Or}, {"DW_OP_xor", Opcode::Xor}, {"DW_OP_shl", Opcode::ShiftLeft},
    {"DW_OP_shr", Opcode::ShiftRightUnsigned}, {"DW_OP_shra", Opcode::ShiftRightSigned}};
// clang-format on

/// Gives no type for what is unknown. Constant expressions count as that, but for a place in a global.
Value read_operand(Body& body) {
  Lexer& lexer = body.lexer;
  const Type* type = body.types.read(lexer);
  Lexer end = lexer;
  end.skip_operand();
  const std::string_view text = body.unit.text.substr(lexer.offset(), end.offset() - lexer.offset());
  Value value;
  if (lexer.is(Kind::Local)) {
    if (const Value* named = body.find_value(lexer.token()); named && named->type == type) value = *named;
  } else if (type->is_scalar() && !lexer.is("undef") && !lexer.is("poison")) {
    const bool is_plain = text.find('(') == text.npos;
    const bool is_in_global =
        type->is_pointer() && text.find("blockaddress") == text.npos && text.find('%') == text.npos;
    if (is_plain || is_in_global) value = body.read_value(type);
  }
  lexer = end;
  if (value.parts.size() != 1) return {};
  const ValueId id = value.parts[0] = body.function.resolve(value.id());
  return body.function.is_floating(id) || body.function.block_of(id) ? value : Value();
}

/// Computes in the width of the operands, as the deleted instructions did. A constant takes the width of the other
/// side.
class Evaluator {
 public:
  Evaluator(Emitter& emitter, std::span<const Value> operands, std::span<const Node::Field> words)
      : emitter_(emitter), operands_(operands), words_(words) {}

  /// Gives no value for an expression that it does not know.
  ValueId run() {
    if (!starts_with("DW_OP_LLVM_arg")) stack_.push_back(operands_[0]);
    while (!words_.empty()) {
      if (!step(take().value.text)) return {};
    }
    return stack_.size() == 1 ? stack_[0].id() : ValueId();
  }

 private:
  bool starts_with(std::string_view word) const { return !words_.empty() && words_[0].value.text == word; }

  const Node::Field& take() {
    if (words_.empty()) emitter_.fail("this debug expression ends too early");
    return *std::exchange(words_, words_.subspan(1)).data();
  }

  uint64_t take_number() { return take().number().value_or(0); }

  void push_number() { stack_.push_back(emitter_.number(emitter_.types.integer(64), take_number())); }

  bool has_integers(size_t count) {
    if (stack_.size() < count) return false;
    for (Value& value : as_span(stack_).last(count)) {
      if (value.type->is_pointer()) value = convert(emitter_, Opcode::PointerToInteger, value, emitter_.types.word());
      if (!value.type->is_integer() || value.type->width > 64) return false;
    }
    return true;
  }

  bool apply(Opcode opcode) {
    const bool is_known = !stack_.empty() && emitter_.function().is_constant(stack_.back().id());
    if (opcode == Opcode::Add && is_known && stack_.size() == 2 && stack_[0].type->is_pointer() &&
        stack_[1].type->is_integer()) {
      const ValueId bytes = resized_part(emitter_, stack_[1], emitter_.function().word_type(), true);
      stack_ = {Value{stack_[0].type, {emitter_.binary(Opcode::PointerAdd, stack_[0].id(), bytes)}}};
      return true;
    }
    if (!has_integers(2)) return false;
    const Value right = stack_.back();
    stack_.pop_back();
    Value& left = stack_.back();
    if (!is_known && right.type != left.type) return false;
    left = integer_binary(emitter_, opcode, left, resize_integer(emitter_, right, left.type, true));
    return true;
  }

  /// Conversions come in pairs: the first says what the value is, and the second what it becomes.
  bool resize() {
    const uint64_t width = take_number();
    const bool is_signed = std::exchange(is_signed_, take().value.text == "DW_ATE_signed");
    if (width == 0 || width > 64 || !has_integers(1)) return false;
    stack_.back() = resize_integer(emitter_, stack_.back(), emitter_.types.integer(width), is_signed);
    return true;
  }

  bool step(std::string_view word) {
    if (word == "DW_OP_LLVM_convert") return resize();
    if (word == "DW_OP_LLVM_arg") {
      const uint64_t index = take_number();
      if (index < operands_.size()) stack_.push_back(operands_[index]);
      return index < operands_.size();
    }
    if (is_listed("DW_OP_constu DW_OP_consts DW_OP_plus_uconst", word)) {
      push_number();
      return word != "DW_OP_plus_uconst" || apply(Opcode::Add);
    }
    const auto* row = std::ranges::find(operators, word, [](const Operator& each) { return each.name.text(); });
    return row != std::end(operators) && apply(row->opcode);
  }

  Emitter& emitter_;
  std::span<const Value> operands_;
  std::span<const Node::Field> words_;
  SmallVector<Value, 2> stack_;
  bool is_signed_ = false;
};

}  // namespace

std::vector<Value> read_debug_operands(Body& body) {
  Lexer& lexer = body.lexer;
  lexer.accept("metadata");
  std::vector<Value> operands;
  if (!lexer.is(Kind::Metadata)) {
    operands.push_back(read_operand(body));
  } else if (lexer.token().text == "DIArgList") {
    lexer.advance();
    lexer.expect('(');
    for (; !lexer.accept(')'); lexer.accept(',')) operands.push_back(read_operand(body));
  } else {
    Metadata::skip_reference(lexer);
  }
  if (!std::ranges::all_of(operands, &Value::type)) operands.clear();
  return operands;
}

Description describe(Body& body, std::span<const Value> operands, const Node& expression, bool is_address) {
  std::span<const Node::Field> words = as_span(expression.fields);
  const auto accept_last = [&](std::string_view word, size_t length) {
    if (words.size() < length || words[words.size() - length].value.text != word) return false;
    words = words.first(words.size() - length);
    return true;
  };
  Description description;
  if (accept_last("DW_OP_LLVM_fragment", 3)) {
    const uint64_t offset = expression.fields.end()[-2].number().value_or(0),
                   size = expression.fields.back().number().value_or(0);
    if (offset > INT32_MAX || size > INT32_MAX || size == 0) return description;
    description.piece_offset = offset / 8;
    description.piece_size = (offset % 8 + size + 7) / 8;
    if (offset % 8 != 0 || size % 8 != 0) return description;
  }
  const bool is_computed = accept_last("DW_OP_stack_value", 1);
  const bool is_in_memory = !is_address && accept_last("DW_OP_deref", 1);
  if (operands.empty() || (is_address ? is_computed : !is_computed && !is_in_memory && !words.empty()))
    return description;
  const ValueId value = Evaluator(body.emitter, operands, words).run();
  if (!value || ((is_address || is_in_memory) && body.function.type_of(value) != ir::Type::Ptr)) return description;
  description.value = value;
  description.is_address = is_address || is_in_memory;
  return description;
}

}  // namespace prism::llvm
