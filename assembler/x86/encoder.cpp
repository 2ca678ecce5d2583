// The ModRM byte is `mod:2 reg:3 rm:3`, and the SIB byte that may follow it is `shift:2 index:3 base:3`. The fourth bit
// of each register's number goes to the REX prefix. Three numbers are escapes, which is all that is irregular:
//
//   rm = 4                a SIB byte follows, so %rsp and %r12 as a base need one
//   rm or base = 5        with mod = 0, a displacement and no base, so %rbp and %r13 need a displacement
//   index = 4             no index
#include "assembler/x86/encoder.h"

#include "assembler/x86/form.h"
#include "assembler/x86/instructions.h"
#include "assembler/x86/operands.h"
#include "assembler/x86/relocations.h"

namespace prism::x86 {
namespace {

using assembler::Encoding;
using assembler::RelocationType;

struct Rex {
  static constexpr uint8_t base = 1, index = 2, reg = 4, wide = 8;
};
struct Mod {
  static constexpr unsigned no_displacement = 0, short_displacement = 1, long_displacement = 2, reg = 3;
};
constexpr unsigned sib_follows = 4;
constexpr unsigned no_base = 5;
constexpr unsigned no_index = 4;

bool is_high_byte(const Operand& operand) { return operand.is_register() && operand.modifier == high_byte; }

/// The table's files have sixteen registers each, in the hardware's order. Those of other files are immediates.
unsigned number_of(const Operand& reg) {
  if (!reg.is_register()) return static_cast<unsigned>(reg.value);
  return is_high_byte(reg) ? reg.id + 4 : reg.id % 16;
}

/// Whether the linker knows how to make this load from the global offset table direct.
bool is_relaxable(const Form& form) {
  const bool is_arithmetic = (form.opcode & ~0x38U) == 0x03;
  const bool is_call_or_jump = form.opcode == 0xff && (form.digit == 2 || form.digit == 4);
  return form.size != 16 && (form.opcode == 0x8b || form.opcode == 0x85 || is_arithmetic || is_call_or_jump);
}

class Encoder {
 public:
  Encoder(const Machine& machine, assembler::RowId row, Operands operands, const Prefixes& prefixes, Encoding& encoding)
      : machine_(machine),
        row_(instruction_set.row(row)),
        form_(form_of(row)),
        infos_(instruction_set.operands(row)),
        operands_(operands),
        prefixes_(prefixes),
        encoding_(encoding),
        start_(encoding.size) {
    if (form_.rm != Form::absent && infos_[form_.rm].group == Kind::mem)
      address_ = Address::of(operands.subspan(form_.rm));
  }

  bool run() {
    if (!choose_rex() || !choose_prefixes()) return false;
    add_prefixes();
    if (takes_short_form()) {
      encoding_.add_byte(form_.on_accumulator);
      if (address_) return add_field(address_->displacement, address_bits() / 8, Field::Absolute);
    } else {
      add_opcode();
      if (address_) {
        if (!(address_->has(AddressMode::Short) ? add_short_address(*address_) : add_address(*address_))) return false;
      } else if (form_.rm != Form::absent) {
        add_modrm(Mod::reg, number_of(operands_[form_.rm]));
      }
    }
    if (form_.first_immediate != 0 && !add_field(operands_[infos_.size() - 2], form_.first_immediate, Field::Absolute))
      return false;
    return form_.immediate == 0 || add_immediate();
  }

 private:
  bool choose_rex() {
    uint8_t& rex = prefixes_.rex;
    if (form_.size == 64) rex |= Prefix::rex | Rex::wide;
    bool has_high_byte = false;
    const auto consider = [&](unsigned index, uint8_t bit) {
      if (index >= infos_.size() || infos_[index].kind == Kind::condition) return;
      const Operand& operand = operands_[index];
      has_high_byte |= is_high_byte(operand);
      if (number_of(operand) >= 8) rex |= Prefix::rex | bit;
      // Without a prefix, these numbers are %ah to %bh.
      if (infos_[index].kind == Kind::gpr8 && operand.id >= Reg::rsp) rex |= Prefix::rex;
    };
    consider(form_.plus, Rex::base);
    consider(form_.reg, Rex::reg);
    consider(form_.rm, Rex::base);
    if (address_) consider(form_.rm + 1, Rex::index);
    return rex == 0 || (machine_.mode == 64 && !has_high_byte);
  }

  unsigned address_bits() const {
    if (!address_) return form_.address_size != 0 ? form_.address_size : machine_.mode;
    return address_->has(AddressMode::Short) ? 16 : address_->has(AddressMode::Narrow) ? 32 : 64;
  }

  bool choose_prefixes() {
    if (address_bits() == (machine_.mode == 64 ? 16U : 64U)) return false;
    if (address_bits() != machine_.mode) prefixes_.address_size = Prefix::address_size;
    if (address_) {
      if (address_->has(AddressMode::Relative) && machine_.mode != 64) return false;
      if (address_->has(AddressMode::Fs)) prefixes_.segment = Prefix::fs;
      if (address_->has(AddressMode::Gs)) prefixes_.segment = Prefix::gs;
    }
    // To the vector instructions this prefix means something else, and they have no form of 16 bits.
    const bool has_two_sizes =
        (row_.features & (Feature::mmx | Feature::sse | Feature::sse2)) == 0 && form_.vex == Form::absent;
    if (has_two_sizes && form_.size == (machine_.mode == 16 ? 32 : 16)) prefixes_.operand_size = Prefix::operand_size;
    return true;
  }

  bool takes_short_form() const {
    if (form_.on_accumulator == 0) return false;
    const Operand& reg = operands_[address_ ? form_.reg : form_.rm];
    if (number_of(reg) != 0) return false;
    // The linker would not know the short form of a load from the global offset table.
    return !address_ || (machine_.mode != 64 && address_->base.is_none() && address_->index.is_none() &&
                         address_->displacement.modifier != Modifier::got);
  }

  void add_prefixes() {
    const auto add = [&](uint8_t prefix) {
      if (prefix != 0) encoding_.add_byte(prefix);
    };
    const bool waits = form_.prefix == Prefix::wait;
    if (waits) add(Prefix::wait);
    add(prefixes_.segment);
    add(prefixes_.address_size);
    add(prefixes_.operand_size);
    add(prefixes_.repeat);
    add(prefixes_.lock);
    if (form_.vex != Form::absent) return;
    if (!waits) add(form_.prefix);
    add(prefixes_.rex);
  }

  /// `c4  R X B map:5  W vvvv:4 L prefix:2`, where the register's bits and R, X and B are inverted.
  void add_vex() {
    constexpr uint8_t three_byte_vex = 0xc4;
    const unsigned map = form_.opcode >> 8 == 0x0f38 ? 2 : 3;
    const unsigned prefix = form_.prefix == 0                      ? 0
                            : form_.prefix == Prefix::operand_size ? 1
                            : form_.prefix == Prefix::repeat       ? 2
                                                                   : 3;
    const unsigned reg = form_.vex == Form::no_vex_operand ? 0 : number_of(operands_[form_.vex]);
    encoding_.add_byte(three_byte_vex);
    encoding_.add_byte((~prefixes_.rex & 7) << 5 | map);
    encoding_.add_byte((prefixes_.rex & Rex::wide) << 4 | (~reg & 15) << 3 | prefix);
  }

  void add_opcode() {
    uint32_t opcode = form_.opcode;
    if (form_.plus != Form::absent) {
      const Operand& added = operands_[form_.plus];
      opcode += added.is_register() ? number_of(added) % 8 : added.value;
    }
    if (form_.vex != Form::absent) {
      add_vex();
    } else {
      if (opcode > UINT16_MAX) encoding_.add_byte(opcode >> 16);
      if (opcode > UINT8_MAX) encoding_.add_byte(opcode >> 8);
    }
    encoding_.add_byte(opcode);
  }

  void add_triple(unsigned top, unsigned middle, unsigned low) {
    encoding_.add_byte(top << 6 | middle % 8 << 3 | low % 8);
  }

  void add_modrm(unsigned mod, unsigned rm) {
    add_triple(mod, form_.reg == Form::absent ? form_.digit : number_of(operands_[form_.reg]), rm);
  }

  unsigned choose_mod(const Address& address, bool needs_displacement) const {
    const Operand& displacement = address.displacement;
    if (address.base.is_none()) return Mod::no_displacement;
    if (!displacement.is_immediate() || !fits_signed(displacement.value, 8) || prefixes_.displacement_size > 1)
      return Mod::long_displacement;
    const bool has_none = displacement.value == 0 && !needs_displacement && prefixes_.displacement_size == 0;
    return has_none ? Mod::no_displacement : Mod::short_displacement;
  }

  bool add_short_address(const Address& address) {
    const unsigned code = short_address_code(address).value_or(0);
    const unsigned mod = choose_mod(address, code == short_absolute_code);
    add_modrm(mod, code);
    if (mod == Mod::no_displacement && !address.base.is_none()) return true;
    return add_field(address.displacement, mod == Mod::short_displacement ? 1 : 2, Field::Absolute);
  }

  bool add_address(const Address& address) {
    const bool is_relative = address.has(AddressMode::Relative);
    const unsigned base = address.base.is_none() ? no_base : number_of(address.base) % 8;
    const unsigned mod = choose_mod(address, base == no_base);
    // On x86-64 the short form of an absolute address stands for one that is relative to %rip.
    const bool is_absolute = machine_.mode == 64 && address.base.is_none() && !is_relative;
    if (!address.index.is_none()) {
      add_modrm(mod, sib_follows);
      add_triple(address.shift(), number_of(address.index), base);
    } else if (base == sib_follows || is_absolute) {
      add_modrm(mod, sib_follows);
      add_triple(0, no_index, base);
    } else {
      add_modrm(mod, base);
    }

    if (mod == Mod::short_displacement) return add_field(address.displacement, 1, Field::Absolute);
    if (mod == Mod::no_displacement && !address.base.is_none()) return true;
    if (is_relative && !address.displacement.is_difference())
      return add_field(address.displacement, 4, Field::Relative, -4 - form_.immediate);
    return add_field(address.displacement, 4, address.has(AddressMode::Narrow) ? Field::Absolute : Field::SignExtended);
  }

  bool add_immediate() {
    const unsigned last = infos_.size() - 1;
    const Operand& value = operands_[last];
    switch (infos_[last].kind) {
      case Kind::near: return add_distance(value, short_branch, 1);
      case Kind::far: return add_far_target(value);
      case Kind::imm64: return add_field(value, 4, Field::SignExtended);
      default: return add_field(value, form_.immediate, Field::Absolute);
    }
  }

  bool add_far_target(const Operand& target) {
    const bool is_call = form_.opcode == 0xe8;
    const bool has_16_bits = (machine_.mode == 16) != (prefixes_.operand_size != 0) && machine_.mode != 64;
    if (has_16_bits) return is_call ? add_field(target, 2, Field::Relative, -2) : add_distance(target, jump_field16, 2);
    if (target.modifier == 0) return add_distance(target, is_call ? call_field : jump_field, 4);
    return add_field(target, 4, Field::Relative, -4);
  }

  bool add_distance(const Operand& target, RelocationType type, unsigned size) {
    if (target.is_difference() || target.modifier != 0) return false;
    encoding_.add_reference(target, type, -static_cast<int32_t>(size));
    encoding_.add_integer(0, size, ByteOrder::Little);
    return true;
  }

  /// The processor measures from the end of the instruction and the linker from the field: `bias` is the difference.
  bool add_field(const Operand& value, unsigned size, Field field, int32_t bias = 0) {
    if (value.is_reference()) {
      const bool is_64_bit = machine_.is_64_bit();
      if (value.is_difference()) field = Field::Relative;
      RelocationType type = choose_relocation(is_64_bit, size, field, value.modifier);
      if (type == 0) return false;
      if (address_ && is_relaxable(form_)) type = relaxable_variant(is_64_bit, type, prefixes_.rex != 0);
      if (value.modifier == Modifier::gotpc && field != Field::Relative)
        bias = static_cast<int32_t>(encoding_.size - start_);
      encoding_.add_reference(value, type, bias);
    }
    encoding_.add_integer(value.is_reference() ? 0 : value.value, size, ByteOrder::Little);
    return true;
  }

  const Machine& machine_;
  const assembler::RowInfo& row_;
  const Form& form_;
  const std::span<const assembler::OperandInfo> infos_;
  const Operands operands_;
  Prefixes prefixes_;
  Encoding& encoding_;
  const unsigned start_;
  std::optional<Address> address_;
};

}  // namespace

bool encode_instruction(const Machine& machine, assembler::RowId row, Operands operands, const Prefixes& prefixes,
                        Encoding& encoding) {
  return Encoder(machine, row, operands, prefixes, encoding).run();
}

}  // namespace prism::x86
