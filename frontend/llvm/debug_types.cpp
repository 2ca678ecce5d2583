// The types of debug metadata. One gets its number when it is named, and its description at the end of the file.
#include <algorithm>

#include "frontend/llvm/debug_reader.h"

namespace prism::llvm {
namespace {

using Kind = ir::DebugType::Kind;

struct KindWord {
  Spelling<28> name;
  Kind kind;
};

// clang-format off
/// The encodings of basic types, and the tags of the others.
constexpr KindWord kind_words[] = {
    {"DW_ATE_boolean", Kind::Boolean}, {"DW_ATE_signed_char", Kind::SignedChar},
    {"DW_ATE_unsigned_char", Kind::UnsignedChar}, {"DW_ATE_signed", Kind::Signed}, {"DW_ATE_unsigned", Kind::Unsigned},
    {"DW_ATE_UTF", Kind::Unsigned}, {"DW_ATE_address", Kind::Unsigned}, {"DW_ATE_float", Kind::Float},
    {"DW_ATE_complex_float", Kind::ComplexFloat}, {"DW_ATE_lo_user", Kind::ComplexInteger},
    {"128", Kind::ComplexInteger},
    {"DW_TAG_pointer_type", Kind::Pointer}, {"DW_TAG_reference_type", Kind::Pointer},
    {"DW_TAG_rvalue_reference_type", Kind::Pointer}, {"DW_TAG_const_type", Kind::Const},
    {"DW_TAG_volatile_type", Kind::Volatile}, {"DW_TAG_restrict_type", Kind::Restrict},
    {"DW_TAG_atomic_type", Kind::Atomic}, {"DW_TAG_typedef", Kind::Typedef}, {"DW_TAG_array_type", Kind::Array},
    {"DW_TAG_structure_type", Kind::Struct}, {"DW_TAG_class_type", Kind::Struct}, {"DW_TAG_union_type", Kind::Union},
    {"DW_TAG_enumeration_type", Kind::Enum}};
// clang-format on

std::optional<Kind> kind_of(const Node& node) {
  if (node.kind == "DISubroutineType") return Kind::Function;
  const std::string_view word = node.text(node.kind == "DIBasicType" ? "encoding" : "tag");
  const auto* row = std::ranges::find(kind_words, word, [](const KindWord& each) { return each.name.text(); });
  return row == std::end(kind_words) ? std::nullopt : std::optional(row->kind);
}

}  // namespace

ir::DebugTypeId DebugReader::type_of(NodeId id) {
  if (!id) return {};
  ir::DebugTypeId& type = types_[id];
  if (!type) type = pending_types_.add({id});
  return type;
}

void DebugReader::describe_array(const Node& node, PendingType pending, ir::DebugType& type) {
  const Node ranges = metadata_.read(node["elements"].node);
  if (ranges.fields.size() > limits::nesting_depth) fail_at(node.offset, "this array has too many dimensions");
  if (node.has_flag("flags", "DIFlagVector")) type.kind = Kind::Vector;
  if (pending.dimension + 1 < ranges.fields.size())
    type.base = pending_types_.add({pending.node, pending.dimension + 1});
  const Node range = metadata_.read(ranges.fields.empty() ? NodeId() : ranges.fields[pending.dimension].node);
  const Node::Field& count = range["count"];
  if (metadata_.kind_of(count.node) == "DILocalVariable") type.count_variable = variable_of(count.node);
  // A flexible array counts -1 elements.
  const bool is_fixed = count.number().value_or(UINT64_MAX) <= INT64_MAX;
  type.count = is_fixed ? *count.number() : 0;
  type.is_complete = is_fixed || type.count_variable;
  if (pending.dimension != 0) type.size = 0;
}

void DebugReader::describe_members(const Node& node, ir::DebugType& type) {
  type.is_complete = !node.has_flag("flags", "DIFlagFwdDecl");
  for (const Node::Field& field : metadata_.read(node["elements"].node).fields) {
    const Node member = metadata_.read(field.node);
    if (member.kind == "DIEnumerator") {
      type.members.push_back({.name = name_of(member), .value = static_cast<int64_t>(member.number("value"))});
    } else if (member.text("tag") == "DW_TAG_member") {
      const uint64_t width = member.has_flag("flags", "DIFlagBitField") ? member.number("size") : 0;
      type.members.push_back({name_of(member), type_of(member["baseType"].node), location_of(member),
                              member.number("offset"), static_cast<uint32_t>(width)});
    }
  }
}

/// The result comes first, and `null` at the end stands for the ellipsis.
void DebugReader::describe_function(const Node& node, ir::DebugType& type) {
  const Node list = metadata_.read(node["types"].node);
  for (const Node::Field& field : list.fields) {
    if (&field == list.fields.data()) {
      type.base = type_of(field.node);
    } else if (field.node) {
      type.members.push_back({.type = type_of(field.node)});
    } else {
      type.is_variadic = true;
    }
  }
  type.has_prototype = !type.is_variadic || !type.members.empty();
}

ir::DebugType DebugReader::describe(PendingType pending) {
  const Node node = metadata_.read(pending.node);
  const std::optional<Kind> kind = kind_of(node);
  ir::DebugType type{.kind = kind.value_or(Kind::Struct), .name = name_of(node), .location = location_of(node)};
  // What C does not have is shown as a struct that was only declared.
  type.is_complete = kind.has_value();
  if (!kind) return type;
  type.size = node.number("size") / 8;
  type.base = type_of(node["baseType"].node);
  if (kind == Kind::Array) describe_array(node, pending, type);
  if (kind == Kind::Struct || kind == Kind::Union || kind == Kind::Enum) describe_members(node, type);
  if (kind == Kind::Function) describe_function(node, type);
  return type;
}

void DebugReader::describe_types() {
  auto& types = module_.debug.types;
  while (types.size() < pending_types_.size()) types.add(describe(pending_types_[ir::DebugTypeId(types.size())]));
  for (const ir::DebugTypeId id : types.ids()) {
    unsigned depth = 0;
    for (ir::DebugTypeId inner = id; inner; inner = types[inner].base) {
      if (++depth > limits::nesting_depth) fail_at(pending_types_[id].node.index, "this type is made from itself");
    }
  }
}

}  // namespace prism::llvm
