#include "frontend/llvm/expressions.h"

#include <algorithm>

#include "frontend/llvm/operators.h"
#include "frontend/llvm/vectors.h"

namespace prism::llvm {
namespace {

using ir::Opcode;
using ir::Predicate;

enum class Form : uint8_t {
  Binary,
  FloatRemainder,
  FloatNegate,
  Conversion,
  Compare,
  Select,
  ElementAddress,
  Freeze,
  ExtractValue,
  InsertValue,
  ExtractElement,
  InsertElement,
  Shuffle,
};

struct Operation {
  Spelling<14> name;
  Form form;
  Opcode opcode = Opcode::Undefined;
};

struct PredicateWord {
  Spelling<3> name;
  Predicate predicate;
};

// clang-format off
constexpr Operation operations[] = {
    {"getelementptr", Form::ElementAddress}, {"icmp", Form::Compare, Opcode::Compare},
    {"add", Form::Binary, Opcode::Add}, {"sub", Form::Binary, Opcode::Subtract},
    {"zext", Form::Conversion, Opcode::ZeroExtend}, {"sext", Form::Conversion, Opcode::SignExtend},
    {"trunc", Form::Conversion, Opcode::Truncate}, {"bitcast", Form::Conversion, Opcode::Bitcast},
    {"and", Form::Binary, Opcode::And}, {"or", Form::Binary, Opcode::Or}, {"xor", Form::Binary, Opcode::Xor},
    {"shl", Form::Binary, Opcode::ShiftLeft}, {"lshr", Form::Binary, Opcode::ShiftRightUnsigned},
    {"ashr", Form::Binary, Opcode::ShiftRightSigned}, {"select", Form::Select}, {"mul", Form::Binary, Opcode::Multiply},
    {"sdiv", Form::Binary, Opcode::DivideSigned}, {"udiv", Form::Binary, Opcode::DivideUnsigned},
    {"srem", Form::Binary, Opcode::RemainderSigned}, {"urem", Form::Binary, Opcode::RemainderUnsigned},
    {"ptrtoint", Form::Conversion, Opcode::PointerToInteger}, {"inttoptr", Form::Conversion, Opcode::IntegerToPointer},
    {"fadd", Form::Binary, Opcode::FloatAdd}, {"fsub", Form::Binary, Opcode::FloatSubtract},
    {"fmul", Form::Binary, Opcode::FloatMultiply}, {"fdiv", Form::Binary, Opcode::FloatDivide},
    {"frem", Form::FloatRemainder}, {"fneg", Form::FloatNegate}, {"fcmp", Form::Compare, Opcode::FloatCompare},
    {"sitofp", Form::Conversion, Opcode::SignedToFloat}, {"uitofp", Form::Conversion, Opcode::UnsignedToFloat},
    {"fptosi", Form::Conversion, Opcode::FloatToSigned}, {"fptoui", Form::Conversion, Opcode::FloatToUnsigned},
    {"fpext", Form::Conversion, Opcode::FloatConvert}, {"fptrunc", Form::Conversion, Opcode::FloatConvert},
    {"freeze", Form::Freeze}, {"extractvalue", Form::ExtractValue}, {"insertvalue", Form::InsertValue},
    {"extractelement", Form::ExtractElement}, {"insertelement", Form::InsertElement}, {"shufflevector", Form::Shuffle}};

constexpr PredicateWord integer_predicates[] = {
    {"eq", Predicate::Equal}, {"ne", Predicate::NotEqual}, {"slt", Predicate::Less}, {"sge", Predicate::GreaterEqual},
    {"sgt", Predicate::Greater}, {"sle", Predicate::LessEqual}, {"ult", Predicate::Below},
    {"uge", Predicate::AboveEqual}, {"ugt", Predicate::Above}, {"ule", Predicate::BelowEqual}};

constexpr PredicateWord float_predicates[] = {
    {"oeq", Predicate::FloatEqual}, {"une", Predicate::FloatNotEqual},
    {"olt", Predicate::FloatLess}, {"uge", Predicate::FloatNotLess},
    {"ole", Predicate::FloatLessEqual}, {"ugt", Predicate::FloatNotLessEqual},
    {"ogt", Predicate::FloatGreater}, {"ule", Predicate::FloatNotGreater},
    {"oge", Predicate::FloatGreaterEqual}, {"ult", Predicate::FloatNotGreaterEqual},
    {"one", Predicate::FloatLessGreater}, {"ueq", Predicate::FloatNotLessGreater},
    {"ord", Predicate::FloatOrdered}, {"uno", Predicate::FloatNotOrdered}};
// clang-format on

bool is_division(Opcode opcode) { return opcode >= Opcode::DivideSigned && opcode <= Opcode::RemainderUnsigned; }

class ExpressionReader {
 public:
  ExpressionReader(Body& body, bool is_constant)
      : body_(body), lexer_(body.lexer), emitter_(body.emitter), is_constant_(is_constant) {}

  Value read(const Operation& operation) {
    const Promises promises = read_promises(lexer_);
    if (operation.form == Form::Compare) read_predicate(operation.opcode);
    if (is_constant_) lexer_.expect('(');
    Value value = operation.form == Form::ElementAddress ? read_element_address()
                                                         : apply(operation, promises, body_.read_typed_value());
    if (is_constant_) lexer_.expect(')');
    return value;
  }

 private:
  void read_predicate(Opcode opcode) {
    const bool is_float = opcode == Opcode::FloatCompare;
    if (const PredicateWord* word =
            is_float ? accept_word(float_predicates, lexer_) : accept_word(integer_predicates, lexer_)) {
      predicate_ = word->predicate;
      return;
    }
    always_holds_ = is_float && lexer_.accept("true");
    if (!always_holds_ && !(is_float && lexer_.accept("false"))) lexer_.fail("expected a predicate");
  }

  Value read_next() {
    lexer_.expect(',');
    return body_.read_typed_value();
  }

  /// An instruction states the type of its two operands once.
  Value read_like(const Value& first) {
    lexer_.expect(',');
    Value second = is_constant_ ? body_.read_typed_value() : body_.read_value(first.type);
    if (second.type != first.type) emitter_.fail("the operands differ in type");
    return second;
  }

  Value apply(const Operation& operation, Promises promises, Value first) {
    switch (operation.form) {
      case Form::Binary: return read_binary(operation.opcode, promises, first);
      case Form::FloatRemainder: return float_remainder(emitter_, first, read_like(first));
      case Form::FloatNegate: return negate_float(emitter_, first);
      case Form::Conversion:
        lexer_.expect("to");
        return convert(emitter_, operation.opcode, first, body_.types.read_first_class(lexer_));
      case Form::Compare: return read_comparison(first);
      case Form::Select: {
        const Value if_true = read_next();
        return select(emitter_, first, if_true, read_next());
      }
      case Form::ExtractValue: {
        const Type::Member member = read_member(first.type);
        return first.slice(member.type, member.first_part);
      }
      case Form::InsertValue: return read_insertion(std::move(first));
      case Form::ExtractElement: return extract_element(emitter_, first, read_next());
      case Form::InsertElement: {
        const Value lane = read_next();
        return insert_element(emitter_, first, lane, read_next());
      }
      case Form::Shuffle: return read_shuffle(first);
      default: return first;  // `freeze` has nothing to do: see `accept_zero` and `Unit::keeps_promises`.
    }
  }

  Value read_binary(Opcode opcode, Promises promises, const Value& left) {
    const Value right = read_like(left);
    if (is_constant_ && is_division(opcode) && left.type->lane_type()->has_limbs())
      emitter_.fail("a constant expression cannot divide '", left.type, "'");
    uint8_t flags = 0;
    if (promises.no_signed_wrap && (opcode <= Opcode::Multiply || opcode == Opcode::ShiftLeft))
      flags = ir::flag::NoSignedWrap;
    if (promises.exact && (opcode == Opcode::DivideSigned || opcode == Opcode::DivideUnsigned)) flags = ir::flag::Exact;
    return binary(emitter_, opcode, left, right, body_.unit.keeps_promises ? flags : 0);
  }

  Value read_comparison(const Value& left) {
    const Value right = read_like(left);
    if (predicate_) return compare(emitter_, *predicate_, left, right);
    const Type* truth = body_.types.integer(1);
    return map_lanes(emitter_, body_.types.shaped_like(left.type, truth), {},
                     [&](std::span<const Value>) { return emitter_.number(truth, always_holds_ ? 1 : 0); });
  }

  Value read_element_address() {
    const Type* type = body_.types.read_sized(lexer_);
    expect_comma_after_explicit_type(lexer_, "getelementptr");
    SmallVector<Value, 4> operands;
    do {
      operands.push_back(body_.read_typed_value());
    } while (lexer_.accept_comma());
    return element_address(emitter_, type, as_span(operands));
  }

  /// The indices that lead into an aggregate.
  Type::Member read_member(const Type* type) {
    Type::Member member{type};
    lexer_.expect(',');
    do {
      const uint32_t start = lexer_.offset();
      const uint64_t index = lexer_.take_number();
      if (!member.type->is_aggregate() || index >= member.type->count)
        fail_at(start, "'", member.type, "' has no such member");
      const Type::Member inner = member.type->member(index);
      member = {inner.type, 0, member.first_part + inner.first_part};
    } while (lexer_.accept_comma());
    return member;
  }

  Value read_insertion(Value aggregate) {
    const Value inner = read_next();
    const Type::Member member = read_member(aggregate.type);
    if (member.type != inner.type) emitter_.fail("this member has the type '", member.type, "'");
    std::copy(inner.parts.begin(), inner.parts.end(), aggregate.parts.begin() + member.first_part);
    return aggregate;
  }

  Value read_shuffle(const Value& left) {
    const Value right = read_next(), mask = read_next();
    if (!left.type->is_vector() || right.type != left.type || !mask.type->is_vector() ||
        mask.type->element != body_.types.integer(32)) {
      emitter_.fail("a shuffle needs two vectors of one type, and a vector of i32");
    }
    std::vector<uint32_t> indices;
    for (uint64_t lane = 0; lane < mask.type->count; ++lane) {
      const std::optional<int64_t> index = body_.function.as_constant(lane_of(emitter_, mask, lane).id());
      if (!index || static_cast<uint64_t>(*index) >= 2 * left.type->count)
        emitter_.fail("a shuffle's indices must be constants that name lanes");
      indices.push_back(static_cast<uint32_t>(*index));
    }
    return shuffle(emitter_, left, right, indices);
  }

  Body& body_;
  Lexer& lexer_;
  Emitter& emitter_;
  const bool is_constant_;
  std::optional<Predicate> predicate_;  ///< None for `true` and `false`.
  bool always_holds_ = false;
};

}  // namespace

std::optional<Value> accept_expression(Body& body, bool is_constant) {
  const Operation* operation = accept_word(operations, body.lexer);
  if (!operation) return std::nullopt;
  return ExpressionReader(body, is_constant).read(*operation);
}

}  // namespace prism::llvm
