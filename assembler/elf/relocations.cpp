#include "assembler/elf/relocations.h"

#include "assembler/draft.h"
#include "assembler/state_bit.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

struct Target {
  uint32_t key;  ///< With its TargetTag.
  Address address;
  const ResolvedSymbol* symbol = nullptr;

  bool has_name() const { return symbol && !symbol->is_temporary(); }
  SymbolFacts facts() const { return symbol ? symbol->facts() : SymbolFacts(); }
};

class Relocator {
 public:
  Relocator(PlacedPiece& placed, const Placement& placement, const ResolvedSymbols& symbols)
      : placed_(placed),
        placement_(placement),
        symbols_(symbols),
        chunk_(*placement.chunks[placed.chunk].chunk),
        machine_(chunk_.machine()) {}

  std::string run() {
    placed_.relocations.reserve(placed_.piece->fixups.size());
    for (const Fixup& fixup : placed_.piece->fixups) {
      const Target target = find_target(fixup.target);
      const Address place{placed_.address.section, placed_.address.offset + fixup.offset};
      const Address origin = fixup.target.is_difference() ? find_label(fixup.target.base()).address : place;
      if (fill_in(fixup, target, origin) || add_relocation(fixup, target, place, origin)) continue;
      return concat("a reference to '", target.has_name() ? target.symbol->name : "a label", "' in section '",
                    placed_.piece->section.name, "' cannot be represented in the object file");
    }
    machine_.order_relocations(placed_.relocations);
    placed_.piece->fixups = std::vector<Fixup>();
    return {};
  }

 private:
  uint8_t* field(const Fixup& fixup) const { return placed_.piece->bytes.data() + fixup.offset; }

  /// The key keeps the symbol as it was named, since a reference through a weak alias is itself weak.
  Target find_symbol(SymbolId id) const {
    PRISM_CHECK(symbols_.contains(id));
    const ResolvedSymbol& symbol = symbols_[symbols_[id].stands_for];
    if (!symbol.is_defined() && symbol.name.empty()) internal_error(concat("symbol ", id.index, " is never defined"));
    return {TargetTag::Symbol | id.index, symbol.address, &symbol};
  }

  Target find_label(LabelId id) const {
    const Label& label = chunk_.label(id);
    if (label.anchor == Label::Anchor::Symbol) return find_symbol(SymbolId(label.offset));
    return {TargetTag::Label | id.index, placement_.address(placed_.chunk, id)};
  }

  Target find_target(const Operand& operand) const {
    return operand.is_symbol() ? find_symbol(operand.symbol_id()) : find_label(operand.label_id());
  }

  /// Fills in a distance within one section.
  bool fill_in(const Fixup& fixup, const Target& target, Address origin) const {
    if (!origin.section || target.address.section != origin.section || is_verbatim(fixup)) return false;
    const int64_t value = static_cast<int64_t>(target.address.offset - origin.offset) + fixup.target.addend();
    if (fixup.type == 0) {
      // The distance between two symbols is a constant, but that from here to a weak one is for the linker to find.
      if (!fixup.target.is_difference() || fixup.target.modifier != 0) return false;
      const bool lacks_bit =
          fixup.data.size == 4 && needs_state_bit(target.facts(), find_label(fixup.target.base()).facts());
      const bool is_open =
          (target.facts().binding == Binding::Weak || lacks_bit) && origin.section == placed_.address.section;
      return !is_open && store_difference(field(fixup), value, fixup.data, machine_.byte_order);
    }
    const RelocationInfo info = machine_.describe(fixup.type);
    if (!info.pc_relative || (target.symbol && machine_.leaves_to_linker(fixup.type, target.facts()))) return false;
    return machine_.patch(fixup.type, field(fixup), value, fixup.offset);
  }

  /// In a mergeable section the linker takes section + addend as the name of an entry, so nothing else may be added.
  bool can_use_section(const Fixup& fixup, RelocationType type, const Target& target, int64_t addend) const {
    if (!target.address.section || target.facts().binding != Binding::Local) return false;
    const Section& section = placement_.sections[target.address.section].attributes;
    const bool is_mergeable = section.has(SectionFlag::Merge) && section.has(SectionFlag::Allocate);
    if (section.has(SectionFlag::ThreadLocal) || (is_mergeable && (addend != 0 || fixup.target.is_difference())))
      return false;
    return !machine_.keeps_symbol(type, target.facts(), is_mergeable);
  }

  static bool is_verbatim(const Fixup& fixup) { return (fixup.type & verbatim_relocation) != 0; }

  /// What `.reloc` asks for leaves its field alone, unless the addend has no other place.
  bool add_verbatim(const Fixup& fixup, const Target& target, Address place) {
    Fixup plain = fixup;
    const RelocationType type = fixup.type & ~verbatim_relocation;
    plain.type = fixup.data.size != 0 ? 0 : type;
    placed_.relocations.push_back({place.offset, fixup.target.addend(), target.key, type});
    return type == 0 || fixup.target.addend() == 0 || store_addend(plain, fixup.target.addend());
  }

  bool store_addend(const Fixup& fixup, int64_t addend) const {
    if (machine_.elf.explicit_addends) return true;
    if (fixup.type != 0) return machine_.store_addend(fixup.type, field(fixup), addend);
    store_integer(field(fixup), addend, fixup.data.size, machine_.byte_order);
    return true;
  }

  bool add_relocation(const Fixup& fixup, const Target& target, Address place, Address origin) {
    if (is_verbatim(fixup)) return add_verbatim(fixup, target, place);
    const RelocationType type =
        fixup.type != 0
            ? machine_.relocation_in_file(fixup.type, target.facts())
            : machine_.data_relocation(fixup.data.size, fixup.target.is_difference(), fixup.target.modifier);
    if (type == 0 || type >= first_private_relocation || origin.section != place.section || fixup.data.shift != 0) {
      return false;
    }
    const int64_t addend = fixup.target.addend() + static_cast<int64_t>(place.offset - origin.offset);
    const int64_t in_section = addend + static_cast<int64_t>(target.address.offset);
    if (can_use_section(fixup, type, target, addend) && store_addend(fixup, in_section)) {
      placed_.relocations.push_back(
          {place.offset, in_section, TargetTag::Section | target.address.section.index, type});
      return true;
    }
    placed_.relocations.push_back({place.offset, addend, target.key, type});
    return store_addend(fixup, addend);
  }

  PlacedPiece& placed_;
  const Placement& placement_;
  const ResolvedSymbols& symbols_;
  const Chunk& chunk_;
  const Machine& machine_;
};

}  // namespace

std::string relocate_piece(PlacedPiece& placed, const Placement& placement, const ResolvedSymbols& symbols) {
  return Relocator(placed, placement, symbols).run();
}

}  // namespace prism::assembler
