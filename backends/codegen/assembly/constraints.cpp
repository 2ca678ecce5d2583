// A constraint is a list of alternatives, and an alternative a list of codes: "=r,m" or "Irm". Within an alternative an
// operand takes the first of these that its codes allow: a constant, the place of a matching output, a register that
// holds its type as it is, any other register, memory.
#include "backends/codegen/assembly/constraints.h"

#include <algorithm>
#include <charconv>

#include "backends/codegen/assembly/register_names.h"
#include "backends/codegen/assembly/statement.h"
#include "middle/ir/constraint_codes.h"
#include "support/text.h"

namespace prism::codegen {
namespace {

using AssemblyOperand = ir::InlineAssembly::Operand;
using Kind = Placement::Kind;

constexpr std::string_view flag_prefix = "=@cc";
// What a placement costs. A `?` costs one, and a `!` as much as memory does.
constexpr unsigned register_cost = 1, conversion_cost = 4, memory_cost = 8;

struct Alternative {
  SmallVector<std::string_view, 4> codes;
  std::optional<size_t> output;
  bool is_early = false;
  unsigned cost = 0;
};

struct Offer {
  Placement placement;
  unsigned cost = 0;
};

bool is_one_of(std::string_view code, std::string_view letters) {
  return code.size() == 1 && letters.find(code[0]) != std::string_view::npos;
}

class Chooser {
 public:
  Chooser(const Target& target, const Dialect& dialect, const ir::InlineAssembly& statement,
          std::span<const KnownValue> values, SourceLocation location)
      : target_(target), dialect_(dialect), statement_(statement), values_(values), location_(location) {}

  std::vector<Placement> run() {
    size_t count = 1;
    for (const AssemblyOperand& operand : statement_.operands) {
      const size_t own = alternatives_.emplace_back(read(operand.constraint)).size();
      if (own != count && own != 1 && count != 1)
        fail("the constraints of 'asm' differ in their number of alternatives");
      count = std::max(count, own);
    }
    std::optional<std::vector<Placement>> best;
    unsigned best_cost = UINT32_MAX;
    for (size_t alternative = 0; alternative < count; ++alternative) {
      std::vector<Placement> placements;
      const std::optional<unsigned> cost = try_alternative(alternative, placements);
      if (!cost || *cost >= best_cost) continue;
      best = std::move(placements);
      best_cost = *cost;
    }
    if (!best) fail_for(unfit_);
    return std::move(*best);
  }

 private:
  template <class... Parts>
  [[noreturn]] void fail(const Parts&... parts) const {
    throw CodeError{location_, concat(parts...)};
  }

  [[noreturn]] void fail_for(size_t index) const {
    const AssemblyOperand& operand = statement_.operands[index];
    const std::string start = concat("impossible constraint '", operand.constraint, "' in 'asm': operand ", index);
    const auto& codes = alternatives_[index].front().codes;
    const bool wants_constant = !operand.is_output && std::ranges::any_of(codes, [&](std::string_view code) {
      return is_one_of(code, "ins") || dialect_.takes_number(code, 0, operand.size).has_value();
    });
    if (!wants_constant) fail(start, " cannot be put there");
    if (!values_[index].is_known || values_[index].symbol) fail(start, " is not a constant");
    fail(start, " is ", values_[index].number, ", which is out of range");
  }

  // Reading.

  size_t memory_code_length(std::string_view text) const { return ir::memory_code_length(text, target_.facts); }

  size_t output_named(std::string_view word) const {
    const auto& operands = statement_.operands;
    size_t number = operands.size();
    if (word.starts_with('[')) {
      number = std::ranges::find(operands, word.substr(1, word.size() - 2), &AssemblyOperand::name) - operands.begin();
    } else {
      std::from_chars(word.begin(), word.end(), number);
    }
    if (number >= operands.size() || !operands[number].is_output) fail("the constraint '", word, "' names no output");
    return number;
  }

  std::vector<Alternative> read(std::string_view constraint) const {
    std::vector<Alternative> alternatives(1);
    if (constraint.starts_with(flag_prefix)) return alternatives;
    for (size_t length = 0; !constraint.empty(); constraint.remove_prefix(std::min(length, constraint.size()))) {
      Alternative& current = alternatives.back();
      const char first = constraint.front();
      length = 1;
      if (first == ',') {
        alternatives.emplace_back();
      } else if (first == '&') {
        current.is_early = true;
      } else if (first == '?' || first == '!') {
        current.cost += first == '?' ? 1 : memory_cost;
      } else if (first == '#') {
        length = constraint.find(',');
      } else if (first == '[' || (first >= '0' && first <= '9')) {
        length = first == '[' ? std::min(constraint.find(']'), constraint.size()) + 1
                              : constraint.find_first_not_of("0123456789");
        current.output = output_named(constraint.substr(0, length));
      } else if (!is_one_of({&first, 1}, "=+%*^$ \t")) {
        length = std::max(memory_code_length(constraint), dialect_.code_length(constraint));
        current.codes.push_back(constraint.substr(0, length));
      }
    }
    return alternatives;
  }

  // Choosing.

  const Alternative& alternative_of(size_t operand, size_t number) const {
    return alternatives_[operand][std::min(number, alternatives_[operand].size() - 1)];
  }

  std::optional<unsigned> try_alternative(size_t number, std::vector<Placement>& placements) {
    unsigned cost = 0;
    for (size_t index = 0; index < statement_.operands.size(); ++index) {
      const Alternative& alternative = alternative_of(index, number);
      std::optional<Offer> offer = best_offer(index, alternative);
      if (!offer) {
        if (number == 0) unfit_ = index;
        return std::nullopt;
      }
      offer->placement.is_early = alternative.is_early;
      cost += offer->cost + alternative.cost;
      placements.push_back(std::move(offer->placement));
    }
    return cost;
  }

  std::string_view memory_code(const Alternative& alternative) const {
    for (std::string_view code : alternative.codes) {
      if (is_one_of(code, "gX")) return "m";
      if (memory_code_length(code) == code.size()) return code;
    }
    return {};
  }

  std::optional<Offer> best_offer(size_t index, const Alternative& alternative) const {
    const AssemblyOperand& operand = statement_.operands[index];
    if (operand.constraint.starts_with(flag_prefix)) {
      return Offer{{Kind::Flag, operand.constraint.substr(flag_prefix.size()), Type::I32}};
    }
    const std::string memory(memory_code(alternative));
    if (operand.is_memory) return memory.empty() ? std::nullopt : std::optional(Offer{{Kind::Memory, memory}});

    const KnownValue& value = values_[index];
    const auto takes = [&](auto test) {
      return value.is_known && operand.fixed_register.empty() && std::ranges::any_of(alternative.codes, test);
    };
    if (!value.symbol && takes([&](std::string_view code) { return takes_number(code, operand, value.number); })) {
      return Offer{{Kind::Constant}};
    }
    if (alternative.output && !operand.is_output) {
      return Offer{{.kind = Kind::Matching, .output = *alternative.output}, register_cost};
    }
    if (value.symbol && takes([](std::string_view code) { return code == "X"; })) return Offer{{Kind::Constant}};
    if (std::optional<Offer> offer = register_offer(operand, alternative)) {
      if (operand.fixed_register.empty()) offer->placement.memory_code = memory;
      return offer;
    }
    // Position-independent code may be unable to hold an address as an immediate, so that comes after registers.
    if (value.symbol &&
        takes([&](std::string_view code) { return is_one_of(code, "is") || dialect_.takes_symbol(code); })) {
      return Offer{{Kind::Constant}};
    }
    return memory.empty() ? std::nullopt : std::optional(Offer{{Kind::Memory, memory}, memory_cost});
  }

  bool takes_number(std::string_view code, const AssemblyOperand& operand, int64_t number) const {
    if (const std::optional<bool> fits = dialect_.takes_number(code, number, operand.size)) return *fits;
    if (ir::is_float(operand.type)) return is_one_of(code, "EF");
    // Few instructions take more than 32 bits, and `g` has a register to offer.
    return is_one_of(code, "inX") || (code == "g" && fits_signed(number, 32));
  }

  bool holds_as_it_is(RegisterId reg, Type type) const {
    const RegisterClassId usual = target_.registers.class_for(type);
    return usual != assembler::no_class && target_.machine().instructions.members(usual).contains(reg);
  }

  /// The type in which the registers hold the operand, or void if they cannot.
  Type held_type(const AssemblyOperand& operand, const RegisterConstraint& registers, std::string_view code) const {
    if (registers.type != Type::Void) return registers.type;
    const Type own = operand.type == Type::Ptr ? ir::integer_type(target_.facts.pointer_size) : operand.type;
    const bool is_fixed = registers.fixed || !operand.fixed_register.empty();
    if (code == "X" || (!ir::is_integer(own) && is_blank(statement_.text) && !is_fixed)) return own;
    std::optional<RegisterId> example = registers.fixed;
    if (!operand.fixed_register.empty()) example = find_register(target_, operand.fixed_register);
    if (!example) example = target_.machine().instructions.members(registers.register_class).first();
    if (ir::is_integer(own) || !holds_as_it_is(*example, Type::I32)) return own;
    return own == Type::F80 || own == Type::DoubleDouble ? Type::Void : ir::integer_type(ir::size_of(own, 0));
  }

  std::optional<Offer> register_offer(const AssemblyOperand& operand, const Alternative& alternative) const {
    const Type own = operand.type == Type::Ptr ? ir::integer_type(target_.facts.pointer_size) : operand.type;
    std::optional<Offer> best;
    for (std::string_view code : alternative.codes) {
      if (operand.size == 1 && is_one_of(code, "rg") && operand.fixed_register.empty()) code = dialect_.byte_constraint;
      const std::optional<RegisterConstraint> registers = registers_for(target_, dialect_, code, own);
      const Type type = registers ? held_type(operand, *registers, code) : Type::Void;
      if (type == Type::Void) continue;
      const unsigned cost = (type == own ? register_cost : conversion_cost) + (registers->fixed ? 1 : 0);
      if (!best || cost < best->cost) best = Offer{{Kind::Register, std::string(code), type}, cost};
    }
    return best;
  }

  const Target& target_;
  const Dialect& dialect_;
  const ir::InlineAssembly& statement_;
  const std::span<const KnownValue> values_;
  const SourceLocation location_;
  std::vector<std::vector<Alternative>> alternatives_;  ///< For each operand.
  size_t unfit_ = 0;                                    ///< The operand that rules out the first alternative.
};

}  // namespace

std::optional<RegisterConstraint> registers_for(const Target& target, const Dialect& dialect, std::string_view code,
                                                Type type) {
  if (std::optional<RegisterConstraint> own = dialect.registers_for(code, type)) return own;
  if (code == "X") return RegisterConstraint{};
  if (code == "g" || code == "p") return registers_for(target, dialect, "r", type);
  if (code == "r") return RegisterConstraint{target.registers.class_for(Type::I32)};
  return std::nullopt;
}

std::vector<Placement> choose_placements(const Target& target, const Dialect& dialect,
                                         const ir::InlineAssembly& statement, std::span<const KnownValue> values,
                                         SourceLocation location) {
  return Chooser(target, dialect, statement, values, location).run();
}

}  // namespace prism::codegen
