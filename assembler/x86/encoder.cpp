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
  enum : uint8_t { Base = 1, Index = 2, Register = 4, Wide = 8, Present = 0x40 };
};
struct Mod {
  enum : uint8_t { NoDisplacement, ShortDisplacement, LongDisplacement, Register };
};
constexpr unsigned sib_follows = 4;
constexpr unsigned no_base = 5;
constexpr unsigned no_index = 4;

/// Both files have sixteen registers, numbered in the hardware's order.
unsigned number_of(const Operand& reg) { return reg.id % 16; }
bool is_extended(const Operand& operand) { return operand.is_register() && number_of(operand) >= 8; }

/// Whether the linker knows how to make this load from the global offset table direct.
bool is_relaxable(const Form& form) {
  const bool is_arithmetic = (form.opcode & ~0x38U) == 0x03;
  const bool is_call_or_jump = form.opcode == 0xff && (form.digit == 2 || form.digit == 4);
  return form.size != 16 && (form.opcode == 0x8b || form.opcode == 0x85 || is_arithmetic || is_call_or_jump);
}

class Encoder {
 public:
  Encoder(bool is_64_bit, assembler::RowId row, Operands operands, Encoding& encoding)
      : is_64_bit_(is_64_bit),
        form_(form_of(row)),
        infos_(instruction_set.operands(row)),
        operands_(operands),
        encoding_(encoding),
        start_(encoding.size) {
    if (form_.rm != Form::absent && infos_[form_.rm].group == Kind::mem)
      address_ = Address::of(operands.subspan(form_.rm));
  }

  bool run() {
    rex_ = choose_rex();
    if (!is_64_bit_ && (rex_ != 0 || (address_ && address_->has(AddressMode::Relative)))) return false;
    add_prefixes();
    add_opcode();
    if (address_) {
      if (!add_address(*address_)) return false;
    } else if (form_.rm != Form::absent) {
      add_modrm(Mod::Register, number_of(operands_[form_.rm]));
    }
    return form_.immediate == 0 || add_immediate();
  }

 private:
  uint8_t choose_rex() const {
    uint8_t rex = form_.size == 64 ? Rex::Present | Rex::Wide : 0;
    const auto consider = [&](unsigned index, uint8_t bit) {
      if (index == Form::absent) return;
      if (is_extended(operands_[index])) rex |= Rex::Present | bit;
      // Without a prefix, these numbers are %ah to %bh.
      if (infos_[index].kind == Kind::gpr8 && operands_[index].id >= Reg::rsp) rex |= Rex::Present;
    };
    consider(form_.plus, Rex::Base);
    consider(form_.reg, Rex::Register);
    consider(form_.rm, Rex::Base);
    if (address_) consider(form_.rm + 1, Rex::Index);
    return rex;
  }

  void add_prefixes() {
    if (address_) {
      if (address_->has(AddressMode::Fs)) encoding_.add_byte(0x64);
      if (address_->has(AddressMode::Gs)) encoding_.add_byte(0x65);
      if (is_64_bit_ && address_->has(AddressMode::Narrow)) encoding_.add_byte(0x67);
    }
    if (form_.size == 16) encoding_.add_byte(0x66);
    if (form_.prefix != 0) encoding_.add_byte(form_.prefix);
    if (rex_ != 0) encoding_.add_byte(rex_);
  }

  void add_opcode() {
    unsigned opcode = form_.opcode;
    if (form_.plus != Form::absent) {
      const Operand& added = operands_[form_.plus];
      opcode += added.is_register() ? number_of(added) % 8 : added.value;
    }
    if (opcode > UINT8_MAX) encoding_.add_byte(opcode >> 8);
    encoding_.add_byte(opcode);
  }

  void add_triple(unsigned top, unsigned middle, unsigned low) {
    encoding_.add_byte(top << 6 | middle % 8 << 3 | low % 8);
  }

  void add_modrm(unsigned mod, unsigned rm) {
    add_triple(mod, form_.reg == Form::absent ? form_.digit : number_of(operands_[form_.reg]), rm);
  }

  static unsigned choose_mod(const Address& address) {
    const Operand& displacement = address.displacement;
    if (address.base.is_none()) return Mod::NoDisplacement;
    if (!displacement.is_immediate() || !fits_signed(displacement.value, 8)) return Mod::LongDisplacement;
    return displacement.value == 0 && number_of(address.base) % 8 != no_base ? Mod::NoDisplacement
                                                                             : Mod::ShortDisplacement;
  }

  bool add_address(const Address& address) {
    const bool is_relative = address.has(AddressMode::Relative);
    const unsigned base = address.base.is_none() ? no_base : number_of(address.base) % 8;
    const unsigned mod = choose_mod(address);
    // On x86-64 the short form of an absolute address stands for one that is relative to %rip.
    const bool is_absolute = is_64_bit_ && address.base.is_none() && !is_relative;
    if (!address.index.is_none()) {
      add_modrm(mod, sib_follows);
      add_triple(address.shift(), number_of(address.index), base);
    } else if (base == sib_follows || is_absolute) {
      add_modrm(mod, sib_follows);
      add_triple(0, no_index, base);
    } else {
      add_modrm(mod, base);
    }

    if (mod == Mod::ShortDisplacement) return add_field(address.displacement, 1, Field::Absolute);
    if (mod == Mod::NoDisplacement && !address.base.is_none()) return true;
    if (is_relative) return add_field(address.displacement, 4, Field::Relative, -4 - form_.immediate);
    return add_field(address.displacement, 4, address.has(AddressMode::Narrow) ? Field::Absolute : Field::SignExtended);
  }

  bool add_immediate() {
    const unsigned last = infos_.size() - 1;
    Operand value = operands_[last];
    switch (infos_[last].kind) {
      case Kind::near:
        encoding_.add_reference(value, short_branch, -1);
        encoding_.add_byte(0);
        return true;
      case Kind::far:
        // On x86-64 the linker decides by itself whether a call needs the procedure linkage table.
        if (is_64_bit_ && value.is_symbol() && value.modifier == 0) value.modifier = Modifier::plt;
        return add_field(value, 4, Field::Relative, -4);
      case Kind::imm64: return add_field(value, 4, Field::SignExtended);
      default: return add_field(value, form_.immediate, Field::Absolute);
    }
  }

  /// The processor measures from the end of the instruction and the linker from the field: `bias` is the difference.
  bool add_field(const Operand& value, unsigned size, Field field, int32_t bias = 0) {
    if (value.is_reference()) {
      RelocationType type = choose_relocation(is_64_bit_, size, field, value.modifier);
      if (type == 0) return false;
      if (is_relaxable(form_) && value.addend() == 0) type = relaxable_variant(is_64_bit_, type, rex_ != 0);
      if (value.modifier == Modifier::gotpc) bias = static_cast<int32_t>(encoding_.size - start_);
      encoding_.add_reference(value, type, bias);
    }
    encoding_.add_integer(value.is_reference() ? 0 : value.value, size, ByteOrder::Little);
    return true;
  }

  const bool is_64_bit_;
  const Form& form_;
  const std::span<const assembler::OperandInfo> infos_;
  const Operands operands_;
  Encoding& encoding_;
  const unsigned start_;
  std::optional<Address> address_;
  uint8_t rex_ = 0;
};

}  // namespace

bool encode_instruction(bool is_64_bit, assembler::RowId row, Operands operands, Encoding& encoding) {
  return Encoder(is_64_bit, row, operands, encoding).run();
}

}  // namespace prism::x86
