#include "middle/ir/text_printer.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "middle/ir/text.h"
#include "middle/ir/text_fields.h"
#include "middle/ir/text_lexer.h"
#include "support/text.h"

namespace prism::ir {
namespace {

constexpr uint32_t unnumbered = UINT32_MAX;
constexpr uint32_t lost = UINT32_MAX - 1;  ///< Removed, and not computable from what is left.
constexpr uint32_t computable = UINT32_MAX - 2;
constexpr std::string_view hexadecimal_digits = "0123456789abcdef";

/// The shortest text that reads back as the same number.
template <class Float>
std::string shortest_text(Float value) {
  std::array<char, 32> buffer{};
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr};
}

template <class Value>
bool is_same(const Value& one, const Value& other) {
  if constexpr (std::same_as<Value, Initializer>) {
    return one.bytes.empty() && one.references.empty();
  } else if constexpr (requires { one.get_allocator(); }) {
    return one.empty();
  } else {
    return one == other;
  }
}

}  // namespace

TextPrinter::TextPrinter(const TargetFacts& target, const Module* module, const SourceManager* sources)
    : target_(target), module_(module), sources_(sources) {}

template <class... Parts>
void TextPrinter::print(const Parts&... parts) {
  append(out_, parts...);
}

template <class Record>
void TextPrinter::print_fields(const Record& record, const Record& plain, std::string_view opening) {
  bool is_open = false;
  describe(text::Tag<Record>(), [&]<class Value>(std::string_view name, Value Record::*member) {
    if (is_same(record.*member, plain.*member) || (std::same_as<Value, SourceLocation> && !sources_)) return;
    print(std::exchange(is_open, true) ? " " : opening, name);
    if constexpr (std::same_as<Value, bool>) {
      if (!(record.*member)) print("=false");
    } else {
      print('=');
      print_field(record.*member);
    }
  });
  if (is_open) print('}');
}

template <class Value>
void TextPrinter::print_field(const Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    print(text::word_at(text::names(value), static_cast<unsigned>(value)));
  } else if constexpr (std::integral<Value>) {
    print(value);
  } else if constexpr (std::floating_point<Value>) {
    print(shortest_text(value));
  } else if constexpr (std::convertible_to<Value, std::string_view>) {
    print_string(value);
  } else if constexpr (std::same_as<Value, std::vector<uint8_t>>) {
    print_string({reinterpret_cast<const char*>(value.data()), value.size()});
  } else if constexpr (std::same_as<Value, SymbolId>) {
    print_symbol(value);
  } else if constexpr (std::same_as<Value, SourceLocation>) {
    print_location(value);
  } else if constexpr (requires { value.index; }) {
    print(value.index);
  } else if constexpr (requires { value.has_value(), *value; }) {
    print_field(value.value_or(0));
  } else if constexpr (requires { value.begin(); }) {
    size_t count = value.size();
    if constexpr (!requires { value.get_allocator(); }) {
      while (count > 0 && value[count - 1] == typename Value::value_type()) --count;
    }
    print('[');
    for (size_t index = 0; index < count; ++index) {
      if (index) print(' ');
      print_field(value[index]);
    }
    print(']');
  } else {
    const size_t start = out_.size();
    print_fields(value, {}, "{");
    if (out_.size() == start) print("{}");
  }
}

void TextPrinter::print_string(std::string_view text) {
  print('"');
  for (char character : text) {
    const auto byte = static_cast<uint8_t>(character);
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\') {
      print(character);
    } else {
      print('\\', hexadecimal_digits[byte >> 4], hexadecimal_digits[byte & 15]);
    }
  }
  print('"');
}

void TextPrinter::print_symbol(SymbolId symbol) {
  const std::string_view name = module_ ? module_->symbols[symbol].name : "";
  const uint32_t number = symbol_numbers_.try_emplace(symbol, symbol.index).first->second;
  const auto count = name_counts_.find(name);
  if (text::is_plain_name(name) && (count == name_counts_.end() || count->second == 1)) return print('@', name);
  print('@', number);
}

void TextPrinter::print_location(SourceLocation location) {
  const SourcePosition position = sources_->position(location);
  const auto [file, is_new] = file_numbers_.try_emplace(position.file, files_.size());
  if (is_new) files_.push_back(position.file);
  print('!', file->second, ':', position.line, ':', position.column);
}

void TextPrinter::print_position(const Position& position) {
  if (position.location && sources_) {
    print(' ');
    print_location(position.location);
  }
  if (position.scope) print(" in ", position.scope.index);
  if (position.inlined_at) print(" from ", position.inlined_at.index);
}

void TextPrinter::print_passing(const Passing& passing) {
  print(name_of(passing.scalar));
  print_fields(passing, text::plain_passing(passing.scalar, target_), "{");
}

void TextPrinter::print_signature(const Signature& signature) {
  print('(');
  std::string_view separator;
  for (const Passing& passing : signature.parameters) {
    print(std::exchange(separator, ", "));
    print_passing(passing);
  }
  if (signature.is_variadic) print(separator, "...");
  print(") -> ");
  print_passing(signature.result);
  print_fields(signature, {.named_count = static_cast<uint32_t>(signature.parameters.size())}, " with {");
}

void TextPrinter::print_declarations(std::span<const Function* const> functions) {
  IdVector<SymbolId, bool> has_body(module_->symbols.size());
  for (const Function* function : functions) {
    has_body[function->symbol] = true;
    for (SymbolId label : function->labels) has_body[label] = true;
  }
  for (SymbolId id : module_->symbols.ids()) {
    Symbol symbol = module_->symbols[id];
    if (symbol.kind != Symbol::Kind::Object && !symbol.alias_of && !has_body[id]) symbol.is_defined = false;
    const bool says_nothing = !symbol.is_defined && !symbol.alias_of && !symbol.is_used;
    if (says_nothing && !symbol_numbers_.contains(id)) continue;
    const bool shows_name =
        text::is_plain_name(symbol.name) && name_counts_.contains(symbol.name) && name_counts_[symbol.name] == 1;
    print("symbol ");
    print_symbol(id);
    print_fields(symbol, {.name = shows_name ? symbol.name : ""});
    print('\n');
  }
  for (const auto& variable : module_->registers) {
    print("register ");
    print_field(variable);
    print('\n');
  }
  for (const auto& assembly : module_->assembly) {
    print("assembly ");
    print_field(assembly);
    print('\n');
  }
  for (const DebugMacro& macro : module_->debug.macros) {
    print("macro ");
    print_field(macro);
    std::string_view separator = " from ";
    for (SourceLocation place = macro.location; sources_ && place && sources_->region(place).included_from;) {
      place = sources_->region(place).included_from;
      print(std::exchange(separator, " "));
      print_location(place);
    }
    print('\n');
  }
  const auto print_table = [&](std::string_view keyword, const auto& table) {
    for (auto id : table.ids()) {
      print(keyword, ' ', id.index);
      print_fields(table[id]);
      print('\n');
    }
  };
  print_table("type", module_->debug.types);
  print_table("scope", module_->debug.scopes);
  print_table("variable", module_->debug.variables);
}

void TextPrinter::print_module(std::span<const Function* const> functions) {
  std::vector<const Function*> sorted(functions.begin(), functions.end());
  std::sort(sorted.begin(), sorted.end(), [](auto* left, auto* right) { return left->symbol < right->symbol; });
  const auto print_body = [&] {
    print_declarations(functions);
    for (const Function* function : sorted) {
      print('\n');
      print_function(*function);
    }
  };
  // A first printing finds the symbols that anything names. A declaration of any other, such as a helper that the back
  // end may need, is left out.
  print_body();
  uint32_t next_symbol = 0;
  for (auto& [symbol, number] : symbol_numbers_) {
    number = next_symbol++;
    ++name_counts_[module_->symbols[symbol].name];
  }
  out_.clear();
  files_.clear();
  file_numbers_.clear();
  print_body();
  // Only now are the files known.
  const std::string body = std::exchange(out_, {});
  print("prism-ir ", text_format_version, "\ntarget ");
  print_string(target_.triple);
  print('\n');
  for (size_t index = 0; index < files_.size(); ++index) {
    print("file ", index, ' ');
    print_string(sources_->file_name(files_[index]));
    print(files_[index] == FileId(0) ? " main\n" : "\n");
  }
  print(body);
}

void TextPrinter::number_values() {
  value_numbers_.assign(function_->value_count(), unnumbered);
  block_numbers_.assign(function_->block_count(), unnumbered);
  removed_.clear();
  next_number_ = 0;
  uint32_t next_block = 0;
  for (BlockId block : function_->blocks()) {
    block_numbers_[block] = next_block++;
    for (ValueId parameter : (*function_)[block].parameters) value_numbers_[parameter] = next_number_++;
    for (ValueId value : function_->instructions(block)) {
      const ValueId next = function_->next(value);
      const bool has_results = next && (*function_)[next].is(Opcode::Result);
      if (function_->type_of(value) != Type::Void || has_results) value_numbers_[value] = next_number_++;
    }
  }
}

/// What a record's value has become, with a number; none if it is lost.
ValueId TextPrinter::number_removed(ValueId value) {
  if (!value) return {};
  const Function& function = *function_;
  value = function.resolve(value);
  const auto is_open = [&](ValueId each) { return !function.is_floating(each) && value_numbers_[each] == unnumbered; };
  for (ValueList stack{value}; !stack.empty();) {
    const ValueId top = stack.back();
    if (!is_open(top)) {
      stack.pop_back();
      continue;
    }
    bool is_lost = !has_trait(function[top].opcode, trait::Pure);
    for (ValueId operand : is_lost ? std::span<const ValueId>() : function.operands(top)) {
      if (is_open(function.resolve(operand))) stack.push_back(function.resolve(operand));
      is_lost |= value_numbers_[function.resolve(operand)] == lost;
    }
    if (stack.back() != top) continue;
    value_numbers_[top] = is_lost ? lost : computable;
  }
  if (value_numbers_[value] == lost) return {};
  // Only what a surviving record needs gets a number, so that the text reads back as itself.
  const auto is_waiting = [&](ValueId each) { return value_numbers_[each] == computable; };
  for (ValueList stack{value}; !stack.empty();) {
    const ValueId top = stack.back();
    if (is_waiting(top)) {
      for (ValueId operand : function.operands(top)) {
        if (is_waiting(function.resolve(operand))) stack.push_back(function.resolve(operand));
      }
      if (stack.back() != top) continue;
      value_numbers_[top] = next_number_++;
      removed_.push_back(top);
    }
    stack.pop_back();
  }
  return value;
}

void TextPrinter::print_constant(ValueId value) {
  const Type type = function_->type_of(value);
  const Uint128 bits = function_->constant_bits(value);
  const auto as_float = std::bit_cast<float>(static_cast<uint32_t>(bits));
  const auto as_double = std::bit_cast<double>(static_cast<uint64_t>(bits));
  if (type == Type::F32 && std::isfinite(as_float)) return print(shortest_text(as_float));
  if (type == Type::F64 && std::isfinite(as_double)) return print(shortest_text(as_double));
  if (!is_float_or_vector(type) && type != Type::I128) return print((*function_)[value].constant());
  print("0x");
  for (unsigned shift = function_->bits_of(type); shift > 0; shift -= 4) {
    print(hexadecimal_digits[static_cast<unsigned>(bits >> (shift - 4)) & 15]);
  }
}

void TextPrinter::print_operand(ValueId value) {
  if (!value_numbers_.contains(value)) return print("missing");
  const Instruction& instruction = (*function_)[value];
  if (!function_->is_floating(value)) {
    return value_numbers_[value] >= lost ? print("removed.", value.index) : print('%', value_numbers_[value]);
  }
  Type plain_type = Type::Ptr;
  if (instruction.is(Opcode::SlotAddress)) {
    print('$', instruction.slot().index);
  } else if (instruction.is(Opcode::SymbolAddress)) {
    print_symbol(instruction.symbol());
    if (instruction.symbol_offset()) print(instruction.symbol_offset() > 0 ? "+" : "", instruction.symbol_offset());
  } else {
    plain_type = Type::I32;
    instruction.is(Opcode::Undefined) ? print("undefined") : print_constant(value);
  }
  if (instruction.type != plain_type) print(':', name_of(instruction.type));
}

void TextPrinter::print_attributes(ValueId value) {
  const Instruction& instruction = (*function_)[value];
  const Opcode opcode = instruction.opcode;
  if (opcode == Opcode::Call || opcode == Opcode::VaArgument) {
    print(" as ");
    print_signature(function_->signatures[instruction.signature()]);
  } else if (opcode == Opcode::Assembly) {
    print(' ');
    print_field(function_->assemblies[instruction.assembly()]);
  } else if (opcode == Opcode::Switch) {
    for (const SwitchCase& each : function_->switches[instruction.cases()]) {
      print(" case ", each.low);
      if (each.high != each.low) print(" to ", each.high);
      print(" -> ", each.edge);
    }
  }
  if (has_lane(opcode)) {
    print(' ');
    print_field(lane_of(instruction));
    if (opcode == Opcode::VectorCompare) print(' ', name_of(lane_predicate_of(instruction)));
    if (opcode == Opcode::VectorExtract || opcode == Opcode::VectorInsert) print(' ', lane_index_of(instruction));
    return;
  }
  if (is_atomic(opcode)) {
    print(' ');
    print_field(instruction.order());
    if (instruction.detail) print(" size ", instruction.atomic_size());
    return;
  }
  for (unsigned bit = 0; bit < 8; ++bit) {
    const std::string_view name = instruction.flags >> bit & 1 ? text::word_at(text::flag_names(opcode), bit) : "";
    if (!name.empty()) print(' ', name);
  }
  if (instruction.detail && opcode != Opcode::Compare && opcode != Opcode::FloatCompare) {
    print(' ');
    if (opcode == Opcode::Branch) return print_field(instruction.likelihood());
    text::has_alignment(opcode) ? print("align ", instruction.alignment()) : print("detail ", instruction.detail);
  }
  if (!is_load(opcode) && !is_store(opcode)) return;
  const AliasClass alias = instruction.alias_class();
  if (alias != AliasClass()) print(" alias ", +alias.scalar, ' ', +alias.member);
}

void TextPrinter::print_instruction(ValueId value) {
  const Instruction& instruction = (*function_)[value];
  const BlockId block = function_->block_of(value);
  if (value_numbers_[value] != unnumbered) print('%', value_numbers_[value], ':', name_of(instruction.type), " = ");
  print(name_of(instruction.opcode));
  if (instruction.is(Opcode::Compare) || instruction.is(Opcode::FloatCompare))
    print(' ', name_of(instruction.predicate()));
  std::string_view separator = " ";
  for (ValueId operand : function_->operands(value)) {
    print(std::exchange(separator, ", "));
    print_operand(block ? operand : function_->resolve(operand));
  }
  if (has_trait(instruction.opcode, trait::Terminator)) {
    for (const Edge& edge : (*function_)[block].edges) {
      print(std::exchange(separator, ", "), 'b', block_numbers_[edge.target]);
      for (size_t index = 0; index < edge.arguments.size(); ++index) {
        print(index ? ", " : "(");
        print_operand(edge.arguments[index]);
      }
      if (!edge.arguments.empty()) print(')');
    }
  }
  print_attributes(value);
  if (block) print_position(function_->position_of(value));
}

void TextPrinter::print_record(const DebugRecord& record) {
  print("  debug ");
  print_field(record.kind);
  if (record.kind != DebugRecord::Kind::Statement) {
    print(' ', record.variable.index);
    if (record.piece_size) print(" piece ", record.piece_offset, ' ', record.piece_size);
    print(" = ");
    const ValueId value = number_removed(record.value);
    value ? print_operand(value) : print("unknown");
  }
  print_position(record.position);
  print('\n');
}

void TextPrinter::print_block(BlockId block, const Fault* fault) {
  const auto end_line = [&](bool is_faulty) { is_faulty ? print("  ; <- ", fault->message, '\n') : print('\n'); };
  const ValueList& parameters = (*function_)[block].parameters;
  print('b', block_numbers_[block]);
  for (size_t index = 0; index < parameters.size(); ++index) {
    print(index ? ", %" : "(%", value_numbers_[parameters[index]], ':', name_of(function_->type_of(parameters[index])));
  }
  if (!parameters.empty()) print(')');
  print_fields((*function_)[block]);
  print(':');
  end_line(fault && fault->block == block && (!fault->value || (*function_)[fault->value].is(Opcode::Parameter)));
  for (ValueId value : function_->instructions(block)) {
    function_->for_each_record_before(value, [&](RecordId record) { print_record((*function_)[record]); });
    print("  ");
    print_instruction(value);
    end_line(fault && fault->value == value);
  }
}

void TextPrinter::print_tables() {
  const Function& function = *function_;
  for (SlotId slot : function.slots.ids()) {
    print("  slot $", slot.index);
    print_fields(function.slots[slot]);
    print('\n');
  }
  for (SymbolId label : function.labels) {
    print("  label ");
    print_symbol(label);
    print('\n');
  }
  for (InlineId site : function.inline_sites.ids()) {
    print("  inlined ", site.index);
    if (function.inline_sites[site].callee) print(" of ", function.inline_sites[site].callee.index);
    print_position(function.inline_sites[site].call);
    print('\n');
  }
  for (const Home& home : function.homes) {
    const ValueId address = number_removed(home.address);
    if (!address) continue;
    print("  home ", home.variable.index, " = ");
    print_operand(address);
    print_position({.inlined_at = home.inlined_at});
    print('\n');
  }
}

void TextPrinter::print_function(const Function& function, const Fault* fault) {
  function_ = &function;
  number_values();
  print("function ");
  print_symbol(function.symbol);
  print_signature(function.signature);
  print_fields(function.attributes, {}, " is {");
  print_position(function.position);
  print(" {\n");
  print_tables();
  for (BlockId block : function.blocks()) print_block(block, fault);
  for (ValueId value : removed_) {
    print("  removed ");
    print_instruction(value);
    print('\n');
  }
  print('}');
  print_position({.location = function.end_location});
  print('\n');
}

std::string print_module(const Module& module, std::span<const Function* const> functions,
                         const SourceManager* sources) {
  TextPrinter printer(module.target, &module, sources);
  printer.print_module(functions);
  return printer.take();
}

std::string print_function(const Function& function, const Module* module) {
  TextPrinter printer(function.target(), module, nullptr);
  printer.print_function(function);
  return printer.take();
}

}  // namespace prism::ir
