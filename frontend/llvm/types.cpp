// A type is laid out when it is first used, and not when it is parsed: with typed pointers, a struct's definition may
// mention the struct itself, as in `%s = type { void (%s)* }`.
#include "frontend/llvm/types.h"

#include <algorithm>
#include <charconv>

#include "support/bits.h"

namespace prism::llvm {
namespace {

using Kind = Type::Kind;

struct FloatName {
  Spelling<10> name;
  FloatFormat format;
  uint32_t width;
};

constexpr FloatName float_names[] = {{"float", FloatFormat::Single, 32},
                                     {"double", FloatFormat::Double, 64},
                                     {"x86_fp80", FloatFormat::X87, 80},
                                     {"fp128", FloatFormat::Quad, 128},
                                     {"ppc_fp128", FloatFormat::DoubleDouble, 128}};

bool has_format(const TargetFacts& target, FloatFormat format) {
  return format <= FloatFormat::Double || format == target.long_double_format ||
         (format == FloatFormat::Quad && target.has_float128);
}

bool is_sized(const Type* type) { return type->kind >= Kind::Integer && type->kind <= Kind::Struct; }

uint32_t limited_parts(Uint128 count) { return static_cast<uint32_t>(std::min<Uint128>(count, most_parts + 1)); }

void skip_address_space(Lexer& lexer) {
  const uint32_t start = lexer.offset();
  if (!lexer.accept("addrspace")) return;
  lexer.expect('(');
  if (lexer.take_number() != 0) fail_at(start, "address spaces are not supported");
  lexer.expect(')');
}

}  // namespace

void append_text(std::string& out, const Type* type) {
  switch (type->kind) {
    case Kind::Void: out += "void"; break;
    case Kind::Integer: append(out, 'i', type->width); break;
    case Kind::Float: out += float_names[static_cast<size_t>(ir::float_format(type->part_type))].name.text(); break;
    case Kind::Pointer: out += "ptr"; break;
    case Kind::Vector: append(out, '<', type->count, " x ", type->element, '>'); break;
    case Kind::Array: append(out, '[', type->count, " x ", type->element, ']'); break;
    case Kind::Struct: type->name.empty() ? append(out, "{ ... }") : append(out, '%', type->name); break;
    case Kind::Function: append(out, type->element, " (...)"); break;
    case Kind::Metadata: out += "metadata"; break;
  }
}

void append_part_types(SmallVector<ir::Type, 4>& out, const Type* type) {
  if (type->part_type != ir::Type::Void) {
    out.insert(out.end(), type->part_count, type->part_type);
    return;
  }
  for (uint64_t index = 0; index < type->count && type->part_count != 0; ++index)
    append_part_types(out, type->member(index).type);
}

TypeTable::TypeTable(const TargetFacts& target, const DataLayout& layout) : target_(target), layout_(layout) {
  void_ = &types_.emplace_back(Type{.kind = Kind::Void, .depth = 1});
  metadata_ = &types_.emplace_back(Type{.kind = Kind::Metadata, .depth = 1});
  pointer_ = add_scalar(Kind::Pointer, ir::Type::Ptr, 8 * target.pointer_size, target.pointer_size);
  for (const FloatName& row : float_names) {
    floats_[static_cast<size_t>(row.format)] =
        add_scalar(Kind::Float, ir::float_type(row.format), row.width, layout_.float_alignment(row.width));
  }
}

Type* TypeTable::add_scalar(Kind kind, ir::Type part_type, uint32_t width, uint32_t alignment) {
  return &types_.emplace_back(Type{.kind = kind,
                                   .part_type = part_type,
                                   .width = width,
                                   .size = align_up((width + 7) / 8, alignment),
                                   .alignment = alignment,
                                   .part_count = 1,
                                   .depth = 1});
}

const Type* TypeTable::integer(uint32_t width) {
  if (width >= integers_.size()) integers_.resize(width + 1);
  if (integers_[width]) return integers_[width];
  const bool has_limbs = width > (target_.has_int128() ? 128U : 64U);
  Type* type = add_scalar(Kind::Integer, has_limbs ? ir::Type::I64 : ir::integer_type((width + 7) / 8), width,
                          layout_.integer_alignment(width));
  if (has_limbs) type->part_count = (width + 63) / 64;
  return integers_[width] = type;
}

const Type* TypeTable::intern(Type description) {
  std::vector<uintptr_t> key = {static_cast<uintptr_t>(description.kind), description.count,
                                description.is_packed || description.is_variadic,
                                reinterpret_cast<uintptr_t>(description.element)};
  for (const Type::Member& member : description.members) key.push_back(reinterpret_cast<uintptr_t>(member.type));
  const Type*& known = composites_[std::move(key)];
  if (!known) known = &types_.emplace_back(std::move(description));
  return known;
}

const Type* TypeTable::vector(const Type* lane, uint64_t count) {
  return laid_out(intern({.kind = Kind::Vector, .element = lane, .count = count}), 0);
}

const Type* TypeTable::shaped_like(const Type* shape, const Type* lane) {
  return shape->is_vector() ? vector(lane, shape->count) : lane;
}

const Type* TypeTable::pair(const Type* first, const Type* second) {
  return laid_out(intern({.kind = Kind::Struct, .count = 2, .members = {{first}, {second}}}), 0);
}

void TypeTable::declare(const Token& name) {
  if (!named_.emplace(name.text, &types_.emplace_back(Type{.kind = Kind::Struct, .name = name.text})).second)
    fail_at(name.offset, "the type '%", name.text, "' is defined twice");
}

void TypeTable::define(const Token& name, Lexer& lexer) {
  if (lexer.accept("opaque")) return;
  Type& type = *named_.at(name.text);
  type.is_packed = lexer.accept('<');
  lexer.expect('{');
  parse_members(lexer, type, '}');
  if (type.is_packed) lexer.expect('>');
}

void TypeTable::parse_members(Lexer& lexer, Type& type, char closer) {
  if (lexer.accept(closer)) return;
  do {
    type.is_variadic = type.is(Kind::Function) && lexer.accept("...");
    if (!type.is_variadic) type.members.push_back({parse(lexer)});
  } while (!type.is_variadic && lexer.accept(','));
  lexer.expect(closer);
  type.count = type.members.size();
}

const Type* TypeTable::parse_word(Lexer& lexer) {
  const std::string_view word = lexer.token().text;
  if (uint32_t width = 0; word[0] == 'i' && std::from_chars(word.begin() + 1, word.end(), width).ptr == word.end()) {
    if (width == 0 || width > most_integer_bits) lexer.fail("an integer must have 1 to ", most_integer_bits, " bits");
    lexer.advance();
    return integer(width);
  }
  if (lexer.accept("ptr")) {
    skip_address_space(lexer);
    return pointer_;
  }
  if (lexer.accept("void")) return void_;
  if (lexer.accept("metadata")) return metadata_;
  if (const FloatName* row = find_word(float_names, lexer); row && has_format(target_, row->format)) {
    lexer.advance();
    return floating(row->format);
  }
  if (is_listed("half bfloat x86_fp80 fp128 ppc_fp128 x86_mmx x86_amx token target", word))
    lexer.fail("the type '", word, "' is not supported on ", target_.triple);
  lexer.fail("expected a type, not '", word, "'");
}

/// After the opening bracket of an array or a vector.
const Type* TypeTable::parse_sequence(Lexer& lexer, Kind kind) {
  if (lexer.is("vscale")) lexer.fail("scalable vectors are not supported");
  const uint32_t start = lexer.offset();
  const uint64_t count = lexer.take_number();
  lexer.expect("x");
  const Type* element = parse(lexer);
  lexer.expect(kind == Kind::Vector ? '>' : ']');
  if (kind == Kind::Vector && (!element->is_scalar() || count == 0 || count > most_parts))
    fail_at(start, "a vector must have 1 to ", most_parts, " scalars");
  return intern({.kind = kind, .element = element, .count = count});
}

const Type* TypeTable::parse(Lexer& lexer) {
  const Lexer::Nesting nesting(lexer);
  const Type* type = nullptr;
  if (lexer.is(Token::Kind::Word)) {
    type = parse_word(lexer);
  } else if (lexer.is(Token::Kind::Local)) {
    const auto found = named_.find(lexer.token().text);
    if (found == named_.end()) lexer.fail("the type '%", lexer.token().text, "' is not defined");
    type = found->second;
    lexer.advance();
  } else if (lexer.accept('[')) {
    type = parse_sequence(lexer, Kind::Array);
  } else if (const bool is_angled = lexer.accept('<'); lexer.accept('{')) {
    Type literal{.kind = Kind::Struct, .is_packed = is_angled};
    parse_members(lexer, literal, '}');
    if (is_angled) lexer.expect('>');
    type = intern(std::move(literal));
  } else {
    if (!is_angled) lexer.fail("expected a type");
    type = parse_sequence(lexer, Kind::Vector);
  }
  for (;;) {
    skip_address_space(lexer);
    if (lexer.accept('*')) {
      type = pointer_;
    } else if (lexer.accept('(')) {
      Type function{.kind = Kind::Function, .element = type};
      parse_members(lexer, function, ')');
      type = lexer.is('*') ? pointer_ : intern(std::move(function));
    } else {
      return type;
    }
  }
}

void TypeTable::lay_out_vector(Type& type) const {
  const Type& lane = *type.element;
  type.width = static_cast<uint32_t>(type.count) * lane.width;
  type.alignment = layout_.vector_alignment(type.width);
  type.size = align_up(type.stored_size(), type.alignment);
  const bool fills_lanes = !lane.is_pointer() && lane.width >= 8 && lane.width <= 64 && std::has_single_bit(lane.width);
  if (target_.has_vector_registers && fills_lanes && type.width % 128 == 0) type.part_type = ir::Type::V128;
  type.part_count = type.is_in_vector_registers() ? type.width / 128 : limited_parts(type.count * lane.part_count);
}

const Type* TypeTable::laid_out(const Type* known, uint32_t offset, unsigned level) {
  if (known->depth + level > limits::nesting_depth)
    fail_at(offset, "this type contains itself, or nests deeper than ", limits::nesting_depth, " levels");
  if (known->depth != 0) return known;
  Type& type = const_cast<Type&>(*known);  // The table owns every type.
  uint32_t depth = 0;
  const auto include = [&](const Type* inner) {
    depth = std::max(depth, laid_out(inner, offset, level + 1)->depth);
    type.content = std::max(type.content, inner->content);
    if (!is_sized(inner) && !type.is(Kind::Function)) fail_at(offset, "an aggregate cannot hold '", inner, "'");
  };
  if (type.element) include(type.element);
  for (const Type::Member& member : type.members) include(member.type);

  Uint128 size = 0;
  if (type.is(Kind::Array)) {
    size = Uint128{type.count} * type.element->size;
    type.alignment = type.element->alignment;
    type.content =
        std::max(type.content, type.element->width == 8 ? ir::Slot::Content::Characters : ir::Slot::Content::Array);
    type.part_count = limited_parts(Uint128{type.count} * type.element->part_count);
  } else if (type.is(Kind::Struct)) {
    for (Type::Member& member : type.members) {
      const uint32_t alignment = type.is_packed ? 1 : member.type->alignment;
      member.offset = static_cast<uint64_t>(size += -size % alignment);
      member.first_part = type.part_count;
      size += member.type->size;
      type.alignment = std::max(type.alignment, alignment);
      type.part_count = limited_parts(type.part_count + member.type->part_count);
    }
  }
  if (size > low_mask(pointer_->width - (target_.has_int128() ? 1 : 0))) fail_at(offset, "this type is too large");
  type.size = align_up(static_cast<uint64_t>(size), type.alignment);
  if (type.is_vector()) lay_out_vector(type);
  type.depth = depth + 1;
  return known;
}

const Type* TypeTable::read(Lexer& lexer) {
  const uint32_t start = lexer.offset();
  const Type* type = parse(lexer);
  return type->depth != 0 ? type : laid_out(type, start);
}

const Type* TypeTable::read_sized(Lexer& lexer) {
  const uint32_t start = lexer.offset();
  const Type* type = read(lexer);
  if (!is_sized(type)) fail_at(start, "nothing can have the type '", type, "'");
  return type;
}

const Type* TypeTable::read_first_class(Lexer& lexer) {
  const uint32_t start = lexer.offset();
  const Type* type = read_sized(lexer);
  if (type->part_count > most_parts) fail_at(start, "a value of more than ", most_parts, " scalars is not supported");
  return type;
}

}  // namespace prism::llvm
