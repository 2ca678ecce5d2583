#include "frontend/llvm/calls.h"

#include <algorithm>

#include "frontend/llvm/assembly.h"
#include "frontend/llvm/integers.h"
#include "frontend/llvm/intrinsics.h"
#include "frontend/llvm/memory.h"

namespace prism::llvm {
namespace {

using ir::Opcode;
using Cell = Transfer::Cell;
using Form = Transfer::Form;
using Kind = Token::Kind;

/// The cell of `whole`, as it travels.
Value packed(Emitter& emitter, const Value& whole, const Cell& cell) {
  Value value = whole.slice(cell.type, cell.first_part);
  if (cell.held_as == cell.type) return value;
  return (Integer(emitter, value).resized(cell.held_as->width, cell.is_signed) << cell.shift).value();
}

/// Puts a cell that has arrived into its place in `whole`.
void unpack(Emitter& emitter, Value held, const Cell& cell, Value& whole) {
  if (cell.held_as != cell.type) held = (Integer(emitter, held) >> cell.shift).resized(cell.type->width, false).value();
  std::copy(held.parts.begin(), held.parts.end(), whole.parts.begin() + cell.first_part);
}

ir::Access access_to(const Cell& cell, const ir::Passing& buffer) {
  return {static_cast<uint32_t>(alignment_at(buffer.alignment, cell.offset))};
}

void fill_buffer(Emitter& emitter, ValueId buffer, const Transfer& transfer, const ir::Passing& passing,
                 const Value& whole) {
  for (const Cell& cell : transfer.cells) {
    const ValueId address = emitter.offset(buffer, static_cast<int64_t>(cell.offset));
    store_value(emitter, address, packed(emitter, whole, cell), access_to(cell, passing));
  }
}

/// `arrived` is the IR's value for the transfer.
void receive(Emitter& emitter, ValueId arrived, const Transfer& transfer, const ir::Passing& passing, Value& whole) {
  for (const Cell& cell : transfer.cells) {
    if (transfer.form == Form::Scalar) return unpack(emitter, {cell.held_as, {arrived}}, cell, whole);
    const ValueId address = emitter.offset(arrived, static_cast<int64_t>(cell.offset));
    unpack(emitter, load_value(emitter, cell.held_as, address, access_to(cell, passing)), cell, whole);
  }
}

/// A value whose parts are yet to be filled in.
Value blank(const Type* type) { return {type, ir::ValueList(type->part_count)}; }

class CallReader {
 public:
  explicit CallReader(Body& body) : body_(body), lexer_(body.lexer), emitter_(body.emitter) {}

  Value read(Flow* flow) {
    read_promises(lexer_);
    read_result();
    if (lexer_.accept("asm")) return read_assembly(flow);
    if (flow) lexer_.fail("expected 'asm'");
    if (lexer_.is(Kind::Global)) {
      const Global& named = body_.unit.globals.find(lexer_.token());
      if (!named.symbol) return read_intrinsic();
      attributes_ = named.attributes;
    }
    const ValueId callee = body_.read_value(body_.types.pointer()).id();
    read_arguments();
    if (lexer_.is('[')) lexer_.fail("operand bundles are not supported");
    return call(callee);
  }

 private:
  /// The whole type of the callee stands there only if it is variadic.
  void read_result() {
    prototype_.convention = read_calling_convention(lexer_);
    read_parameter_attributes(lexer_, body_.types, prototype_.result);
    const Type* type = body_.types.read(lexer_);
    if (type->is(Type::Kind::Function)) stated_ = std::exchange(type, type->element);
    if (type->is(Type::Kind::Function) || type->is(Type::Kind::Metadata) || type->part_count > most_parts)
      emitter_.fail("a call cannot return '", type, "'");
    prototype_.result.type = type;
  }

  void read_argument(bool is_for_assembly) {
    Parameter& parameter = prototype_.parameters.emplace_back();
    if (lexer_.is("metadata")) lexer_.fail("this function takes no metadata");
    parameter.type = body_.types.read_first_class(lexer_);
    read_parameter_attributes(lexer_, body_.types, parameter);
    if (is_for_assembly && lexer_.accept("blockaddress")) {
      // Up to LLVM 14, the labels of `asm goto` are arguments too.
      lexer_.skip_operand();
      prototype_.parameters.pop_back();
      return;
    }
    arguments_.push_back(body_.read_value(parameter.type));
    body_.unit.budget.spend(parameter.type->part_count, emitter_.text_offset);
  }

  void read_arguments(bool has_labels = false) {
    lexer_.expect('(');
    if (!lexer_.is(')')) {
      do {
        read_argument(has_labels);
      } while (lexer_.accept(','));
    }
    lexer_.expect(')');
    body_.unit.groups.read(lexer_, attributes_);
    prototype_.is_variadic = stated_ && stated_->is_variadic;
    prototype_.named_count = prototype_.is_variadic ? stated_->count : arguments_.size();
    if (prototype_.named_count > arguments_.size()) emitter_.fail("this call has too few arguments");
  }

  Value read_assembly(Flow* flow) {
    AssemblyCall call = read_assembly_text(lexer_);
    read_arguments(flow != nullptr);
    call.prototype = &prototype_;
    call.arguments = as_span(arguments_);
    return add_assembly(emitter_, call, flow);
  }

  Value read_intrinsic() {
    const Token token = lexer_.take(Kind::Global, "a name");
    const std::string_view name = token.text.substr(token.text.find('.') + 1);
    const IntrinsicCall bare{name, prototype_, {}};
    if (bare.is("read_register") || bare.is("read_volatile_register") || bare.is("write_register"))
      return read_register_access(bare.is("write_register"));
    if (name.starts_with("experimental.constrained."))
      fail_at(token.offset, "floating-point operations that heed the environment are not supported");
    if (bare.is("experimental.noalias.scope.decl") || bare.is("assume")) {
      if (!lexer_.is('(')) lexer_.fail("expected '('");
      lexer_.skip_brackets();
      body_.unit.groups.read(lexer_, attributes_);
      if (lexer_.is('[')) lexer_.skip_brackets();
      return emitter_.zero(prototype_.result.type);
    }
    read_arguments();
    return expand_intrinsic(emitter_, {name, prototype_, as_span(arguments_)});
  }

  Value read_register_access(bool writes) {
    lexer_.expect('(');
    lexer_.expect("metadata");
    const Metadata& metadata = body_.unit.metadata;
    const Node node = metadata.read(metadata.read_reference(lexer_));
    if (node.fields.size() != 1) emitter_.fail("expected the name of a register");
    if (writes) {
      lexer_.expect(',');
      read_argument(false);
    }
    lexer_.expect(')');
    body_.unit.groups.read(lexer_, attributes_);
    const std::string constraint = concat(writes ? "{" : "={", node.fields[0].value.text, '}');
    return add_assembly(emitter_, {"", constraint, true, &prototype_, as_span(arguments_)}, nullptr);
  }

  uint8_t flags_for(const ir::Signature& signature) const {
    using enum FunctionAttributes::Flag;
    uint8_t flags = 0;
    if (attributes_.has(NoReturn)) flags |= ir::flag::NoReturn;
    if (attributes_.has(ReturnsTwice)) flags |= ir::flag::ReturnsTwice;
    if (attributes_.has(Cold)) flags |= ir::flag::Cold;
    // The IR drops such a call if its result is unused. The call itself reads and writes any aggregates.
    if (!attributes_.has(WillReturn) || !attributes_.has(NoWrites) || flags != 0 || signature.result.is_aggregate() ||
        signature.result.scalar == ir::Type::Void) {
      return flags;
    }
    const bool reads =
        !attributes_.has(NoReads) || std::ranges::any_of(signature.parameters, &ir::Passing::is_aggregate);
    return ir::flag::NoWrites | (reads ? 0 : ir::flag::NoReads);
  }

  /// Its lifetime is marked, so that the buffers of different calls share their memory.
  ValueId add_buffer(const ir::Passing& passing) {
    const ValueId buffer = buffers_.emplace_back(emitter_.add_slot(passing.size, passing.alignment));
    emitter_.add({Opcode::LifetimeStart, ir::Type::Void, 0, 0, {buffer}});
    return buffer;
  }

  ValueId send(const Transfer& transfer, const ir::Passing& passing) {
    const Value& argument = arguments_[transfer.argument];
    if (transfer.form == Form::Address) return argument.id();
    if (transfer.form == Form::Scalar) return packed(emitter_, argument, transfer.cells.front()).id();
    const ValueId buffer = add_buffer(passing);
    fill_buffer(emitter_, buffer, transfer, passing, argument);
    return buffer;
  }

  Value call(ValueId callee) {
    CallPlan plan = body_.unit.conventions.plan(prototype_, emitter_.text_offset);
    const ir::Passing result = plan.signature.result;
    SmallVector<ValueId, 8> operands = {callee};
    if (result.is_aggregate())
      operands.push_back(plan.result.form == Form::Address ? arguments_[0].id() : add_buffer(result));
    for (size_t index = 0; index < plan.parameters.size(); ++index)
      operands.push_back(send(plan.parameters[index], plan.signature.parameters[index]));

    const uint8_t flags = flags_for(plan.signature);
    body_.function.attributes.calls_returns_twice |= (flags & ir::flag::ReturnsTwice) != 0;
    const ValueId made = emitter_.call(std::move(plan.signature), as_span(operands), flags);
    Value value = blank(prototype_.result.type);
    receive(emitter_, result.is_aggregate() ? operands[1] : made, plan.result, result, value);
    for (const ValueId buffer : buffers_) emitter_.add({Opcode::LifetimeEnd, ir::Type::Void, 0, 0, {buffer}});
    return value;
  }

  Body& body_;
  Lexer& lexer_;
  Emitter& emitter_;
  const Type* stated_ = nullptr;  ///< The callee's type.
  Prototype prototype_;
  FunctionAttributes attributes_;
  SmallVector<Value, 6> arguments_;
  ir::ValueList buffers_;
};

}  // namespace

Callee::Callee(Body& body) : body_(body), plan_(body.unit.conventions.plan(body.global.prototype, body.global.start)) {
  Emitter& emitter = body.emitter;
  const ir::Signature& signature = body.function.signature = plan_.signature;
  std::vector<Value> values;
  for (const Parameter& parameter : body.global.prototype.parameters) values.push_back(blank(parameter.type));
  if (signature.result.is_aggregate()) result_address_ = emitter.add_parameter(body.function.entry(), ir::Type::Ptr);
  if (plan_.result.form == Form::Address) values[0].parts[0] = result_address_;

  for (size_t index = 0; index < plan_.parameters.size(); ++index) {
    const Transfer& transfer = plan_.parameters[index];
    const ValueId arrived = emitter.add_parameter(body.function.entry(), signature.parameters[index].scalar);
    if (transfer.form == Form::Address) values[transfer.argument].parts[0] = arrived;
    receive(emitter, arrived, transfer, signature.parameters[index], values[transfer.argument]);
  }
  for (size_t index = 0; index < values.size(); ++index)
    body.define_value(body.global.parameter_names[index], std::move(values[index]));
}

void Callee::read_return() {
  Emitter& emitter = body_.emitter;
  const Type* type = body_.global.prototype.result.type;
  if (body_.types.read(body_.lexer) != type) emitter.fail("this function returns '", type, "'");
  const Value value = type->is(Type::Kind::Void) ? Value{type} : body_.read_value(type);
  const Transfer& transfer = plan_.result;
  ir::ValueList results;
  if (transfer.form == Form::Buffer) fill_buffer(emitter, result_address_, transfer, plan_.signature.result, value);
  if (transfer.form == Form::Scalar && !transfer.cells.empty())
    results = packed(emitter, value, transfer.cells[0]).parts;
  emitter.return_values(as_span(results));
}

Value read_call(Body& body, Flow* flow) { return CallReader(body).read(flow); }

Value read_variable_argument(Body& body) {
  const ValueId list = body.read_pointer();
  body.lexer.expect(',');
  const Type* type = body.types.read_first_class(body.lexer);
  if (!type->is_scalar() || type->has_limbs()) body.emitter.fail("'va_arg' of '", type, "' is not supported");
  ir::Instruction instruction{Opcode::VaArgument, type->part_type};
  instruction.set_data(
      body.function.signatures.add({ir::Passing::of(type->part_type, body.emitter.target.pointer_size)}));
  const ValueId part = body.emitter.add_listed(instruction, {&list, 1});
  return type->is_integer() ? from_part(body.emitter, type, part) : Value{type, {part}};
}

}  // namespace prism::llvm
