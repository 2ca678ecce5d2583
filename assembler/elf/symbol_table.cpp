#include "assembler/elf/symbol_table.h"

#include <unordered_map>

#include "assembler/byte_writer.h"
#include "assembler/elf/relocations.h"

namespace prism::assembler {
namespace {

constexpr uint8_t section_type = 3;            // STT_SECTION
constexpr uint8_t file_type = 4;               // STT_FILE
constexpr uint16_t absolute_section = 0xfff1;  // SHN_ABS
constexpr uint16_t common_section = 0xfff2;    // SHN_COMMON

struct Entry {
  uint32_t name = 0;
  Binding binding = Binding::Local;
  uint8_t type = 0;
  uint8_t other = 0;
  Address address;
  uint64_t size = 0;
  uint16_t special_section = 0;  ///< For an address without a section.
};

enum class Use : uint8_t { None, Weak, Strong };

class SymbolTableBuilder {
 public:
  SymbolTableBuilder(const Machine& machine, const ResolvedSymbols& symbols, Placement& placement)
      : machine_(machine),
        symbols_(symbols),
        placement_(placement),
        uses_(symbols.size(), Use::None),
        indices_(symbols.size(), 0) {}

  /// ELF wants all local symbols first.
  SymbolTable build(std::string_view source_name) {
    add({.name = add_name("")});
    if (!source_name.empty())
      add({.name = add_name(source_name), .type = file_type, .special_section = absolute_section});
    first_section_symbol_ = count_;
    for (SectionId id : placement_.sections.ids()) add({.type = section_type, .address = {id}});
    temporary_name_ = add_name(".L");
    add_mapping_symbols();
    number_sections_and_labels();
    const std::vector<SymbolId> signatures = find_signatures();
    for (SymbolId id : symbols_.ids()) {
      if (is_written(id) && symbols_[id].is_local()) add_symbol(id);
    }
    table_.first_global = count_;
    for (SymbolId id : symbols_.ids()) {
      if (is_written(id) && !symbols_[id].is_local()) add_symbol(id);
    }
    number_symbols();
    for (size_t index = 0; index < signatures.size(); ++index) {
      if (signatures[index]) table_.signatures[index] = indices_[signatures[index]];
    }
    return std::move(table_);
  }

 private:
  uint32_t add_name(std::string_view name) {
    const size_t offset = table_.names.size();
    ByteWriter(table_.names, machine_.byte_order).string(name);
    return offset;
  }

  uint32_t add(const Entry& entry) {
    const uint32_t section = entry.address.section ? section_index(entry.address.section) : entry.special_section;
    const bool is_extended = entry.address.section && section >= first_reserved_section;
    if (placement_.sections.size() >= first_reserved_section) {
      ByteWriter(table_.section_indices, machine_.byte_order).u32(is_extended ? section : 0);
    }
    ByteWriter out(table_.entries, machine_.byte_order);
    const auto write_extent = [&] {
      out.integer(entry.address.offset, machine_.address_size);
      out.integer(entry.size, machine_.address_size);
    };
    out.u32(entry.name);
    if (machine_.address_size == 4) write_extent();
    out.u8(static_cast<uint8_t>(entry.binding) << 4 | entry.type);
    out.u8(entry.other);
    out.u16(is_extended ? extended_section : section);
    if (machine_.address_size == 8) write_extent();
    return count_++;
  }

  /// The symbol that has the name of each group. Where there is none, a local one is made.
  std::vector<SymbolId> find_signatures() {
    std::unordered_map<std::string_view, size_t> groups;
    for (const OutputSection& section : placement_.sections) {
      if (section.attributes.type == group_section_type) groups.emplace(section.attributes.group, groups.size());
    }
    std::vector<SymbolId> signatures(groups.size());
    if (groups.empty()) return signatures;
    for (SymbolId id : symbols_.ids()) {
      const auto found = groups.find(symbols_[id].name);
      if (found != groups.end() && is_written(id)) signatures[found->second] = id;
    }
    for (size_t index = 0; index < signatures.size(); ++index) {
      const SectionId id(index);
      table_.signatures.push_back(
          signatures[index] ? 0 : add({.name = add_name(placement_.sections[id].attributes.group), .address = {id}}));
    }
    return signatures;
  }

  /// Consecutive functions share one mark, and one that the next leaves nothing of is dropped. Padding may mark code
  /// where no instruction can start: the bytes up to where one can are data.
  void add_mapping_symbols() {
    struct Mark {
      uint64_t offset;
      std::string_view name;
    };
    IdVector<SectionId, std::vector<Mark>> marks(placement_.sections.size());
    for (uint32_t index = 0; index < placement_.chunks.size(); ++index) {
      for (const Mapping& mapping : placement_.chunks[index].chunk->mappings()) {
        const Address address = placement_.address(index, mapping.label);
        std::vector<Mark>& so_far = marks[address.section];
        while (!so_far.empty() && so_far.back().offset - address.offset < 4) so_far.pop_back();
        if (!so_far.empty() && so_far.back().name == mapping.symbol) continue;
        const uint64_t start = align_up(address.offset, mapping.symbol == "$d" ? 1 : mapping.symbol == "$t" ? 2 : 4);
        if (start != address.offset) so_far.push_back({address.offset, "$d"});
        so_far.push_back({start, mapping.symbol});
      }
    }
    for (SectionId id : marks.ids()) {
      for (const Mark& mark : marks[id]) {
        if (mark.offset < placement_.sections[id].size)
          add({.name = add_name(mark.name), .address = {id, mark.offset}});
      }
    }
  }

  /// Relocations against symbols are only noted, and keep their tag for `number_symbols`.
  void number_sections_and_labels() {
    std::vector<uint32_t> label_symbols;
    uint32_t chunk = 0;
    for (PlacedPiece& placed : placement_.pieces) {
      if (std::exchange(chunk, placed.chunk) != placed.chunk) label_symbols.clear();
      for (Relocation& relocation : placed.relocations) {
        const uint32_t tag = relocation.symbol & TargetTag::Mask;
        const uint32_t index = relocation.symbol & ~TargetTag::Mask;
        if (tag == TargetTag::Symbol) {
          note_use(SymbolId(index));
        } else if (tag == TargetTag::Section) {
          relocation.symbol = tag | (first_section_symbol_ + index);
        } else {
          if (index >= label_symbols.size()) label_symbols.resize(index + 1);
          uint32_t& number = label_symbols[index];
          if (number == 0)
            number = add({.name = temporary_name_, .address = placement_.address(chunk, LabelId(index))});
          relocation.symbol = tag | number;
        }
      }
    }
  }

  void number_symbols() {
    for (PlacedPiece& placed : placement_.pieces) {
      for (Relocation& relocation : placed.relocations) {
        const uint32_t index = relocation.symbol & ~TargetTag::Mask;
        const bool is_symbol = (relocation.symbol & TargetTag::Mask) == TargetTag::Symbol;
        relocation.symbol = is_symbol ? indices_[symbols_[SymbolId(index)].stands_for] : index;
      }
    }
  }

  void note_use(SymbolId id) {
    const SymbolId target = symbols_[id].stands_for;
    const bool is_through_alias =
        target != id && symbols_[id].name != symbols_[target].name && !symbols_[target].has_strong_alias;
    uses_[target] = std::max(uses_[target], is_through_alias ? Use::Weak : Use::Strong);
  }

  bool is_written(SymbolId id) const {
    const ResolvedSymbol& symbol = symbols_[id];
    const bool is_wanted =
        symbol.is_defined() ? !symbol.is_temporary() : symbol.is_stated && symbol.binding == Binding::Global;
    return symbol.stands_for == id && (uses_[id] != Use::None || is_wanted);
  }

  void add_symbol(SymbolId id) {
    const ResolvedSymbol& symbol = symbols_[id];
    Entry entry{.name = symbol.name.empty() ? temporary_name_ : add_name(symbol.name),
                .binding = symbol.facts().binding,
                .type = static_cast<uint8_t>(symbol.type),
                .other = static_cast<uint8_t>(symbol.other | static_cast<uint8_t>(symbol.visibility)),
                .address = {symbol.address.section, symbol.address.offset | (symbol.is_odd ? 1 : 0)},
                .size = symbol.size};
    if (symbol.absolute_value) {
      entry.address.offset = *symbol.absolute_value;
      entry.special_section = absolute_section;
    } else if (symbol.common_alignment != 0) {
      entry.address.offset = symbol.common_alignment;
      entry.size = symbol.common_size;
      entry.special_section = common_section;
    } else if (!symbol.address.section) {
      if (symbol.type != SymbolType::ThreadLocal) entry.type = static_cast<uint8_t>(SymbolType::None);
      if (uses_[id] == Use::Weak) entry.binding = Binding::Weak;
    }
    indices_[id] = add(entry);
  }

  const Machine& machine_;
  const ResolvedSymbols& symbols_;
  Placement& placement_;
  IdVector<SymbolId, Use> uses_;
  IdVector<SymbolId, uint32_t> indices_;
  SymbolTable table_;
  uint32_t count_ = 0;
  uint32_t first_section_symbol_ = 0;
  uint32_t temporary_name_ = 0;
};

}  // namespace

SymbolTable make_symbol_table(const Machine& machine, std::string_view source_name, const ResolvedSymbols& symbols,
                              Placement& placement) {
  return SymbolTableBuilder(machine, symbols, placement).build(source_name);
}

}  // namespace prism::assembler
