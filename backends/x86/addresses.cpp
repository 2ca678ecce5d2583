// Addressing modes, and the addresses of symbols.
//
//                      x86-64                       i686
//   static             x(%rip), x(,i,4)             x, x(,i,4)
//   binds locally      x(%rip)                      x@GOTOFF(got), x@GOTOFF(got,i,4)
//   any other          load from x@GOTPCREL(%rip)   load from x@GOT(got)
//
//   local exec         %fs:x@tpoff                  %gs:x@ntpoff
//   initial exec       %fs:0 + load x@gottpoff      %gs:0 + load x@gotntpoff
//   local dynamic      call(x@tlsld) + x@dtpoff     call(x@tlsldm) + x@dtpoff
//   global dynamic     call(x@tlsgd)                call(x@tlsgd)
#include "backends/x86/selector.h"

namespace prism::x86 {
namespace {

constexpr unsigned all_shifts = 0b1111;

}  // namespace

Selector::Group Selector::address(ValueId value, int64_t offset) {
  AddressSum sum = addresses_.match(value, source, all_shifts);
  sum.offset += offset;
  return to_address(fits_signed(sum.offset, 32) ? sum : AddressSum{.base = value, .offset = offset}, true).group();
}

std::optional<AddressSum> Selector::as_lea(ValueId addition) const {
  const AddressSum sum = addresses_.match(addition, addition, all_shifts);
  const bool has_place = sum.base && node(sum.base).is(Opcode::SlotAddress);
  const int parts = static_cast<bool>(sum.base) + static_cast<bool>(sum.index) + (sum.shift != 0) + (sum.offset != 0);
  return parts + has_place >= 3 && sum.base != addition ? std::optional(sum) : std::nullopt;
}

Selector::Group Selector::times(ValueId value, unsigned shift) {
  return lea_operands({value, value, static_cast<uint8_t>(shift)});
}

Address Selector::to_address(const AddressSum& sum, bool allows_segment) {
  Address address = x86_.at(Operand::none(), sum.offset);
  address.mode |= sum.shift;
  if (sum.index) address.index = use(sum.index);
  if (!sum.base) {
    // Without a base the displacement has four bytes, and x + x needs none.
    if (sum.shift == 1)
      return {address.index, address.index, static_cast<uint8_t>(address.mode - 1), address.displacement};
    return address;
  }

  const ir::Instruction& base = node(sum.base);
  if (base.is(Opcode::SlotAddress)) {
    address.base = codegen::slot_operand(base.slot());
  } else if (!base.is(Opcode::SymbolAddress) || !add_symbol(address, SymbolReference::of(base), allows_segment)) {
    address.base = use(sum.base);
  }
  return address;
}

/// Makes the symbol part of the displacement, if its place is fixed when it is linked.
bool Selector::add_symbol(Address& address, SymbolReference symbol, bool allows_segment) {
  if (!is_small_offset(symbol.offset)) return false;
  symbol.offset += address.displacement.value;
  if (!is_small_offset(symbol.offset)) return false;

  if (symbol.is_thread_local()) {
    if (symbol.facts.tls_model != ir::TlsModel::LocalExec || !allows_segment) return false;
    address.displacement = symbol.operand(is_64_bit() ? Modifier::tpoff : Modifier::ntpoff);
    address.mode |= thread_address({}).mode;
  } else if (is_static() && !address.index.is_none()) {
    if (x86_.settings.has_kernel_model && symbol.offset < 0) return false;
    address.displacement = symbol.operand();
  } else if ((is_static() || symbol.binds_locally()) && (address.index.is_none() || !is_64_bit())) {
    const Address place = nearby(symbol.operand());
    address = {place.base, address.index, static_cast<uint8_t>(address.mode | place.mode), place.displacement};
  } else {
    return false;
  }
  return true;
}

Address Selector::nearby(Operand reference) {
  if (is_64_bit()) return {.mode = AddressMode::Relative, .displacement = reference};
  if (is_static()) return {.mode = AddressMode::Narrow, .displacement = reference};
  reference.modifier = Modifier::gotoff;
  return {.base = got(), .mode = AddressMode::Narrow, .displacement = reference};
}

Operand Selector::got() {
  if (got_.is_none()) got_ = temporary(word());
  return got_;
}

Address Selector::got_entry(SymbolId symbol, assembler::ModifierId modifier) {
  const Operand entry = Operand::symbol(symbol, 0, modifier);
  if (is_64_bit()) return {.mode = AddressMode::Relative, .displacement = entry};
  return {.base = modifier == Modifier::indntpoff ? Operand::none() : got(),
          .mode = AddressMode::Narrow,
          .displacement = entry};
}

void Selector::load_address(Operand result, const Address& address) {
  make_into(result, x86_.for_word(Row::lea32, Row::lea64), address.group());
}

void Selector::load_symbol_address(const SymbolReference& symbol) {
  if (!symbol.is_thread_local() && is_static() && symbol.offset >= 0 && is_small_offset(symbol.offset)) {
    make_into(destination(), x86_.settings.has_kernel_model ? Row::mov64_ri : Row::mov32_ri, symbol);
    return;
  }
  if (Address direct = x86_.at(Operand::none()); add_symbol(direct, symbol, false)) {
    return load_address(destination(), direct);
  }

  // The rest find the symbol itself, and add the offset afterwards.
  const SymbolReference start = symbol.start();
  const Operand base = place_before(symbol.offset);
  if (symbol.is_thread_local()) {
    copy(base, thread_local_base(start));
  } else if (is_static() || symbol.binds_locally()) {
    load_address(base, nearby(start.operand()));
  } else {
    const Address entry = got_entry(symbol.symbol, is_64_bit() ? Modifier::gotpcrel : Modifier::got);
    make_into(base, x86_.for_word(Row::mov32_rm, Row::mov64_rm), entry.group());
  }
  if (symbol.offset == 0) return;
  Address sum = x86_.at(base, sign_extend(symbol.offset, 32));
  if (is_64_bit() && !fits_signed(symbol.offset, 32)) sum = {.base = base, .index = make(Row::movabs, symbol.offset)};
  load_address(destination(), sum);
}

Address Selector::thread_address(Operand displacement) const {
  constexpr uint8_t i686_mode = AddressMode::Gs | AddressMode::Narrow;
  const uint8_t amd64_mode = x86_.settings.has_kernel_model ? AddressMode::Gs : AddressMode::Fs;
  return {.mode = is_64_bit() ? amd64_mode : i686_mode, .displacement = displacement};
}

Operand Selector::thread_pointer() {
  return make(x86_.for_word(Row::mov32_rm, Row::mov64_rm), thread_address(Operand::immediate(0)).group());
}

Operand Selector::call_tls_get_address(Operand argument) {
  if (!is_64_bit()) in(Reg::rbx, got());
  make(x86_.for_word(Row::tls_address32, Row::tls_address64), argument);
  return result_in(Reg::rax);
}

Operand Selector::thread_local_base(const SymbolReference& symbol) {
  Address sum = x86_.at(Operand::none());
  switch (symbol.facts.tls_model) {
    case ir::TlsModel::LocalExec:
      sum.base = thread_pointer();
      sum.displacement = symbol.operand(is_64_bit() ? Modifier::tpoff : Modifier::ntpoff);
      break;
    case ir::TlsModel::InitialExec: {
      const auto modifier = is_64_bit() ? Modifier::gottpoff : is_static() ? Modifier::indntpoff : Modifier::gotntpoff;
      sum.base = thread_pointer();
      sum.index = make(x86_.for_word(Row::mov32_rm, Row::mov64_rm), got_entry(symbol.symbol, modifier).group());
      break;
    }
    case ir::TlsModel::LocalDynamic:
      sum.base = call_tls_get_address(symbol.operand(is_64_bit() ? Modifier::tlsld : Modifier::tlsldm));
      sum.displacement = symbol.operand(Modifier::dtpoff);
      break;
    default: return call_tls_get_address(symbol.operand(Modifier::tlsgd));
  }
  return make(x86_.for_word(Row::lea32, Row::lea64), sum.group());
}

}  // namespace prism::x86
