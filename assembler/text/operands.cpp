// The operands of a statement that need the reader's state: registers, and expressions with their guesses.
#include <array>

#include "assembler/text/assembly.h"
#include "assembler/text/expression.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

constexpr size_t longest_register_name = 16;

bool is_spelled_so(const InstructionSet& set, uint16_t item, RegisterClassId register_class, unsigned spelling) {
  const RegisterId id = item & UINT8_MAX;
  if (register_class == no_class) return true;
  return set.members(register_class).contains(id) &&
         unsigned{item} >> 8U == (spelling < set.registers[id].spelling_count ? spelling : 0);
}

/// An operand can name a label, or an alias that stands for one; nothing else that is derived.
std::optional<Value> as_reference(const Names& names, const Value& value) {
  const auto is_direct = [&](NameId id) {
    if (!id || !names[id].is_derived()) return true;
    const std::optional<Value> target = names[id].kind == Name::Kind::Equated ? names.resolve({0, id}) : std::nullopt;
    return target && target->plus && !target->minus && target->modifier == 0 &&
           names[target->plus].kind == Name::Kind::Label;
  };
  const std::optional<Value> result = is_direct(value.plus) && is_direct(value.minus) ? value : names.resolve(value);
  return result && result->is_reference() ? result : std::nullopt;
}

}  // namespace

Reader& Parser::reader() const { return *assembly_; }
Dialect& Parser::dialect() const { return assembly_->dialect(); }
const InstructionSet& Parser::set() const { return assembly_->machine().instructions; }

std::optional<RegisterId> Parser::reg(RegisterClassId register_class, unsigned spelling) {
  const char* const start = next_;
  const std::optional<RegisterId> found = dialect().read_register(*this, register_class, spelling);
  if (!found) next_ = start;
  return found;
}

std::optional<RegisterId> Parser::named_register(RegisterClassId register_class, unsigned spelling) {
  const char first = peek();
  const char* last = next_ + (first == '%' || first == '$' ? 1 : 0);
  while (last != end_ && is_word_character(*last)) ++last;
  const std::string_view text = assembly_->register_spelling({next_, last});
  if (text.size() > longest_register_name) return std::nullopt;
  std::array<char, longest_register_name> lowered;
  for (size_t index = 0; index < text.size(); ++index) lowered[index] = lower_case(text[index]);
  const InstructionSet& instructions = set();
  for (uint16_t item : instructions.register_names.find({lowered.data(), text.size()}, instructions.strings)) {
    if (!is_spelled_so(instructions, item, register_class, spelling)) continue;
    next_ = last;
    return static_cast<RegisterId>(item);
  }
  return std::nullopt;
}

std::optional<Operand> Parser::expression(Keywords keywords) {
  peek();
  const char* const start = next_;
  const std::optional<Value> value = read_value(*assembly_, *this, keywords);
  if (!value) return std::nullopt;
  return value->is_constant() ? Operand::immediate(value->addend) : assembly_->assume(*value, {start, next_});
}

std::optional<int64_t> Parser::constant(Keywords keywords) {
  const char* const start = next_;
  const std::optional<Operand> operand = expression(keywords);
  if (operand && operand->is_immediate()) return operand->value;
  next_ = start;
  return std::nullopt;
}

bool Parser::plain_operand(KindId kind, Operand& operand) {
  const KindInfo& info = set().kinds[kind];
  if (info.category == KindCategory::Register) {
    const std::optional<RegisterId> found = reg(info.register_class, info.spelling);
    if (found) operand = Operand::reg(*found);
    return found.has_value();
  }
  const std::optional<Operand> found = expression();
  if (found) operand = *found;
  return found.has_value();
}

Operand Parser::expect_expression() {
  const std::optional<Operand> operand = expression();
  if (!operand) fail("expected an expression");
  return *operand;
}

int64_t Parser::expect_constant() {
  const Parser start = *this;
  const Value value = expect_value(*assembly_, *this);
  if (!value.is_constant()) start.fail("expected a constant that is known at this point");
  return value.addend;
}

int64_t Parser::expect_constant(int64_t lowest, int64_t highest) {
  const Parser start = *this;
  const int64_t value = expect_constant();
  if (value < lowest || value > highest)
    start.fail(concat(value, " is out of range: expected ", lowest, " to ", highest));
  return value;
}

Operand Assembly::operand_for(const Value& reference) {
  Operand operand = Operand::label(names.label_of(reference.plus), reference.addend, reference.modifier);
  if (reference.minus) operand = operand.minus(names.label_of(reference.minus));
  dialect_->refine_reference(operand, names[reference.plus].text);
  return operand;
}

Operand Assembly::assume(const Value& value, std::string_view text) {
  if (!value.minus && names[value.plus].kind == Name::Kind::Label) return operand_for(value);
  const uint64_t key = key_for(text);
  const std::optional<Value> reference = as_reference(names, value);
  assumptions.push_back({key, value, source.place(), reference ? Assumption::Kind::Reference : Assumption::Kind::Opaque,
                         reference ? reference->addend : 0});
  const auto guess = guesses.find(key);
  if (guess == guesses.end()) return reference ? operand_for(*reference) : Operand::immediate(0);
  const auto& [addend, name] = guess->second;
  if (name.empty()) return Operand::immediate(fold_modifier(*dialect_, {addend, {}, {}, value.modifier}));
  return operand_for({addend, names.intern(name), {}, value.modifier});
}

bool Assembly::is_local(const Operand& operand) {
  const NameId id = operand.is_label() ? names.name_at(operand.label_id()) : NameId();
  if (!id || names[id].text.empty()) return true;
  const Name& name = names[id];
  if (name.kind == Name::Kind::Compiler) return name.facts.binding == Binding::Local;
  const uint64_t key = ~key_for(name.text);
  const auto guess = guesses.find(key);
  const bool seems_local = (name.kind != Name::Kind::Undefined || name.is_stated || is_temporary(name.text)) &&
                           name.facts.binding == Binding::Local;
  const bool answer = guess == guesses.end() ? seems_local : guess->second.addend != 0;
  assumptions.push_back({key, {0, id}, source.place(), answer ? Assumption::Kind::Local : Assumption::Kind::NotLocal});
  return answer;
}

}  // namespace prism::assembler
