#include "assembler/x86/arguments.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

#include "assembler/x86/instructions.h"
#include "support/text.h"

namespace prism::x86 {
namespace {

using assembler::Parser;
using Sort = Argument::Sort;

constexpr std::string_view segment_names[] = {"es", "cs", "ss", "ds", "fs", "gs"};
constexpr uint8_t segment_prefixes[] = {Prefix::es, Prefix::cs, Prefix::ss, Prefix::ds, Prefix::fs, Prefix::gs};
constexpr std::string_view high_byte_names[] = {"ah", "ch", "dh", "bh"};

Argument numbered(Sort sort, int64_t number) { return {.sort = sort, .value = Operand::immediate(number)}; }

std::optional<Argument> find_numbered_register(std::string_view name) {
  struct File {
    std::string_view prefix;
    Sort sort;
    unsigned count;
  };
  static constexpr File files[] = {
      {"mm", Sort::Mmx, 8}, {"cr", Sort::Control, 16}, {"dr", Sort::Debug, 8}, {"db", Sort::Debug, 8}};
  for (const File& file : files) {
    if (!name.starts_with(file.prefix)) continue;
    unsigned number = 0;
    const auto [end, error] = std::from_chars(name.data() + file.prefix.size(), name.data() + name.size(), number);
    if (error == std::errc() && end == name.data() + name.size() && number < file.count)
      return numbered(file.sort, number);
  }
  if (const auto* found = std::ranges::find(segment_names, name); found != std::end(segment_names))
    return numbered(Sort::Segment, found - segment_names);
  const auto* found = std::ranges::find(high_byte_names, name);
  if (found == std::end(high_byte_names)) return std::nullopt;
  Argument high{.sort = Sort::Gpr8, .value = Operand::reg(found - high_byte_names)};
  high.value.modifier = high_byte;
  return high;
}

class ArgumentReader {
 public:
  ArgumentReader(Parser& parser, unsigned mode, unsigned address_bits)
      : parser_(parser), mode_(mode), address_bits_(address_bits) {}

  Argument read() {
    if (parser_.accept('$')) return {.sort = Sort::Immediate, .value = parser_.expect_expression()};
    const bool is_indirect = parser_.accept('*');
    Argument argument = parser_.peek() == '%' ? read_register() : read_memory(0);
    if (argument.sort == Sort::Segment && parser_.accept(':'))
      argument = read_memory(segment_prefixes[argument.value.value]);
    argument.is_indirect = is_indirect;
    return argument;
  }

 private:
  Argument read_register() {
    const char* start = parser_.position();
    parser_.expect('%');
    const std::string_view name = parser_.word();
    const std::optional<Argument> found = find_register(name, parser_);
    if (!found) throw assembler::StatementError{start, concat("there is no register '%", name, "'")};
    if (mode_ != 64 && needs_long_mode(*found))
      throw assembler::StatementError{start, concat("the register '%", name, "' exists only in 64-bit mode")};
    return *found;
  }

  static bool needs_long_mode(const Argument& reg) {
    if (!reg.value.is_register()) return false;
    return reg.sort == Sort::Gpr64 || reg.value.id % 16 >= (reg.sort == Sort::Gpr8 ? 4 : 8);
  }

  /// Tells `(%eax)` and `(,%eax,4)` from a displacement that starts with a parenthesis.
  bool is_at_registers() const {
    Parser ahead = parser_;
    return ahead.accept('(') && (ahead.peek() == '%' || ahead.peek() == ',');
  }

  Argument read_memory(uint8_t segment) {
    Argument memory{.sort = Sort::Memory, .segment = segment};
    memory.value = is_at_registers() ? Operand::immediate(0) : parser_.expect_expression();
    bits_ = 0;
    if (parser_.accept('(')) read_registers(memory.address);
    if (bits_ == 0) bits_ = address_bits_;
    if (bits_ != 64) memory.address.mode |= bits_ == 32 ? AddressMode::Narrow : AddressMode::Short;

    // A narrow address wraps around, so its displacement may be written as either number.
    Operand& displacement = memory.address.displacement = memory.value;
    if (displacement.is_immediate() && bits_ != 64) {
      if (!fits_signed(displacement.value, bits_ + 1))
        parser_.fail(concat("the displacement does not fit ", bits_, " bits"));
      displacement.value = sign_extend(displacement.value, bits_);
    }
    return memory;
  }

  void read_registers(Address& address) {
    if (parser_.peek() == '%') {
      Parser ahead = parser_;
      ahead.accept('%');
      if (const bool is_wide = ahead.accept_word("rip"); is_wide || ahead.accept_word("eip")) {
        parser_ = ahead;
        address.mode |= AddressMode::Relative;
        bits_ = is_wide ? 64 : 32;
      } else {
        address.base = read_address_register();
      }
    }
    if (parser_.accept(',')) {
      const bool has_index = parser_.peek() == '%';
      if (has_index) address.index = read_address_register();
      if ((!has_index || parser_.accept(',')) && parser_.peek() != ')') {
        const auto scale = static_cast<uint64_t>(parser_.expect_constant());
        if (!std::has_single_bit(scale) || scale > 8) parser_.fail("the scale must be 1, 2, 4 or 8");
        if (has_index) address.mode |= std::countr_zero(scale);
      }
    }
    parser_.expect(')');
  }

  Operand read_address_register() {
    const Argument reg = read_register();
    if (reg.sort > Sort::Gpr16) parser_.fail("this register cannot be part of an address");
    const unsigned bits = 64 >> static_cast<unsigned>(reg.sort);
    if (bits_ != 0 && bits_ != bits) parser_.fail("the registers of an address must have one width");
    bits_ = bits;
    return reg.value;
  }

  Parser& parser_;
  const unsigned mode_, address_bits_;
  unsigned bits_ = 0;  ///< Of the address being read, once a register has shown them.
};

}  // namespace

std::optional<Argument> find_register(std::string_view name, Parser& parser) {
  std::array<char, 8> letters{'%'};
  if (name.size() >= letters.size()) return std::nullopt;
  std::ranges::transform(name, letters.begin() + 1, assembler::lower_case);
  const std::string_view spelling(letters.data(), name.size() + 1);
  if (spelling == "%st") {
    if (!parser.accept('(')) return numbered(Sort::Stack, 0);
    const int64_t index = parser.expect_constant(0, 7);
    parser.expect(')');
    return numbered(Sort::Stack, index);
  }
  const auto found = instruction_set.register_names.find(spelling, instruction_set.strings);
  if (found.empty()) return find_numbered_register(spelling.substr(1));
  const auto reg = static_cast<assembler::RegisterId>(found[0]);
  return Argument{.sort = reg >= Reg::xmm0 ? Sort::Xmm : static_cast<Sort>(found[0] >> 8), .value = Operand::reg(reg)};
}

Arguments read_arguments(Parser& parser, unsigned mode, unsigned address_bits) {
  Arguments arguments;
  if (parser.at_end()) return arguments;
  ArgumentReader reader(parser, mode, address_bits);
  do {
    arguments.push_back(reader.read());
  } while (parser.accept(','));
  if (!parser.at_end()) parser.fail(concat("unexpected '", parser.rest(), "' after an operand"));
  return arguments;
}

}  // namespace prism::x86
