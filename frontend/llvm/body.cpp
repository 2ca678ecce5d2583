#include "frontend/llvm/body.h"

#include <charconv>

#include "frontend/llvm/expressions.h"
#include "frontend/llvm/vectors.h"
#include "middle/analysis/control_flow.h"

namespace prism::llvm {
namespace {

using Kind = Token::Kind;

/// Numbers may have gaps. One that is much larger than a function is long counts as a name, so that it takes no room.
[[gnu::always_inline]] inline std::optional<uint32_t> number_of(const Token& name, const Global& function) {
  uint32_t number = 0;
  const auto [end, error] = std::from_chars(name.text.begin(), name.text.end(), number);
  const bool is_small = number < function.body.size() + function.parameter_names.size();
  return error == std::errc() && end == name.text.end() && is_small ? std::optional(number) : std::nullopt;
}

}  // namespace

Body::Body(Unit& unit, Global& global, ir::Function& function)
    : unit(unit),
      global(global),
      function(function),
      types(unit.types),
      lexer(unit.text, static_cast<uint32_t>(global.body.data() - unit.text.data())),
      emitter(function, unit.types, unit.globals) {
  emitter.append_to(emitter.add_block());
  emitter.text_offset = global.name.offset;
}

Body::Local& Body::local_numbered(uint32_t number, const Token& name) {
  if (number >= numbered_.size()) numbered_.resize(2 * size_t{number} + 1);
  if (!numbered_[number]) numbered_[number] = &locals_.emplace_back(Local{name});
  return *numbered_[number];
}

Body::Local& Body::local_named(const Token& name) {
  if (const std::optional<uint32_t> number = number_of(name, global)) return local_numbered(*number, name);
  Local*& local = named_[name.text];
  if (!local) local = &locals_.emplace_back(Local{name});
  return *local;
}

Body::Local& Body::define(const Token& name) {
  const std::optional<uint32_t> number = name.text.empty() ? next_number_ : number_of(name, global);
  Local& local = number ? local_numbered(*number, name) : local_named(name);
  if (number) next_number_ = *number + 1;
  if (std::exchange(local.is_defined, true)) emitter.fail("'%", local.name.text, "' is defined twice");
  return local;
}

void Body::define_value(const Token& name, Value value) {
  Local& local = define(name);
  if (local.block) fail_at(local.name.offset, "'%", local.name.text, "' is no block");
  if (local.value.type && local.value.type != value.type)
    fail_at(local.name.offset, "'%", local.name.text, "' has the type '", value.type, "'");
  for (size_t index = 0; index < local.value.parts.size(); ++index) {
    const ValueId placeholder = local.value.parts[index], part = function.resolve(value.parts[index]);
    emitter.replace(placeholder, part == placeholder ? function.undefined(function.type_of(part)) : part);
  }
  local.value = std::move(value);
}

BlockId Body::define_block(const Token& name) {
  Local& local = define(name);
  if (local.value.type) fail_at(local.name.offset, "'%", local.name.text, "' is a block");
  if (!local.block) local.block = emitter.add_block();
  return local.block;
}

BlockId Body::block_named(const Token& name) {
  Local& local = local_named(name);
  if (local.value.type) fail_at(name.offset, "'%", name.text, "' is no block");
  if (!local.block) local.block = emitter.add_block();
  return local.block;
}

Value Body::use(const Token& name, const Type* type) {
  Local& local = local_named(name);
  if (local.block) fail_at(name.offset, "'%", name.text, "' is a block");
  if (!local.value.type) {
    if (!placeholders_) placeholders_ = add_dead_block();
    SmallVector<ir::Type, 4> part_types;
    append_part_types(part_types, type);
    local.value.type = type;
    for (const ir::Type part : part_types) local.value.parts.push_back(emitter.add_parameter(placeholders_, part));
  }
  if (local.value.type != type) fail_at(name.offset, "'%", name.text, "' has the type '", local.value.type, "'");
  return local.value;
}

const Value* Body::find_value(const Token& name) const {
  const Local* local = nullptr;
  if (const std::optional<uint32_t> number = number_of(name, global)) {
    if (*number < numbered_.size()) local = numbered_[*number];
  } else if (const auto found = named_.find(name.text); found != named_.end()) {
    local = found->second;
  }
  return local && local->is_defined && local->value.type ? &local->value : nullptr;
}

void Body::finish_names() {
  for (const Local& local : locals_) {
    if (!local.is_defined) fail_at(local.name.offset, "'%", local.name.text, "' is not defined");
  }
  if (placeholders_) emitter.resolve_all();
}

Value Body::read_value(const Type* type) {
  return lexer.is(Kind::Local) ? use(lexer.take(Kind::Local, "a name"), type) : read_constant(type);
}

ValueId Body::read_pointer() {
  const uint32_t start = lexer.offset();
  const Value value = read_typed_value();
  if (!value.type->is_pointer()) fail_at(start, "expected a pointer");
  return value.id();
}

Value Body::read_address_constant() {
  if (!lexer.accept("blockaddress")) {
    if (!lexer.accept("dso_local_equivalent")) lexer.accept("no_cfi");
    return {types.pointer(), {emitter.address_of(unit.globals.symbol_of(lexer.take(Kind::Global, "a global")))}};
  }
  const BlockAddress block = unit.globals.read_block_address(lexer);
  return {types.pointer(),
          {block.symbol ? emitter.address_of(block.symbol) : emitter.constant(ir::Type::Ptr, block.number)}};
}

Value Body::read_constant(const Type* type) {
  const Lexer::Nesting nesting(lexer);
  const uint32_t start = lexer.offset();
  if (const std::optional<Bits> bits = accept_number(lexer, type)) return emitter.from_bits(type, *bits);
  if (accept_zero(lexer, type)) return emitter.zero(type);

  Value value{type};
  std::vector<Value> elements;
  const auto read_element = [&](uint64_t index) { elements.push_back(read_value(type->member(index).type)); };
  if (const std::optional<std::string> text = accept_string(lexer, type)) {
    for (const char byte : *text) value.append(emitter.number(type->element, byte));
  } else if (accept_elements(lexer, types, type, read_element)) {
    if (type->is_vector()) return make_vector(emitter, type, [&](uint64_t index) { return elements[index]; });
    for (const Value& element : elements) value.append(element);
  } else if (type->is_vector() && lexer.accept("splat")) {
    lexer.expect('(');
    const Value lane = read_typed_value();
    if (lane.type != type->element) fail_at(start, "expected an element of type '", type->element, "'");
    lexer.expect(')');
    value = make_vector(emitter, type, [&](uint64_t) -> const Value& { return lane; });
  } else if (lexer.is(Kind::Global) || lexer.is("blockaddress") || lexer.is("dso_local_equivalent") ||
             lexer.is("no_cfi")) {
    value = read_address_constant();
  } else if (std::optional<Value> result = accept_expression(*this, true)) {
    value = std::move(*result);
  }
  if (value.type != type || lexer.offset() == start) fail_at(start, "expected a value of type '", type, "'");
  return value;
}

Attachments Body::read_attachments() {
  Attachments attachments;
  while (lexer.accept(',')) {
    const std::string_view kind = lexer.take(Kind::Metadata, "metadata").text;
    NodeId* wanted = kind == "prof"         ? &attachments.weights
                     : !unit.debug          ? nullptr
                     : kind == "dbg"        ? &attachments.location
                     : kind == "DIAssignID" ? &attachments.assignment
                                            : nullptr;
    if (wanted) {
      *wanted = unit.metadata.read_reference(lexer);
    } else {
      Metadata::skip_reference(lexer);
    }
  }
  return attachments;
}

BlockId Body::add_dead_block() {
  ir::Builder builder(function);
  builder.append_to(builder.add_block());
  builder.unreachable();
  return builder.current_block();
}

void Body::remove_unreachable_blocks() {
  const ir::ControlFlow flow(function);
  for (const BlockId block : function.blocks()) {
    if (!flow.is_reachable(block)) emitter.remove_block(block);
  }
}

}  // namespace prism::llvm
