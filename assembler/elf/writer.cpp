// The file holds, in order: the ELF header, the sections of the placement, their relocations, the symbol table,
// the string tables and the section headers. Once all sizes are known, each piece is copied to its own place, so
// that the pieces can be written by many threads.
#include "assembler/elf/writer.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "assembler/elf/relocations.h"
#include "assembler/elf/symbol_table.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

enum TableType : uint32_t { Symbols = 2, Strings = 3, Rela = 4, Rel = 9, SymbolSectionIndices = 18 };
constexpr uint32_t info_link_flag = 0x40;
constexpr uint8_t gnu_abi = 3;
/// The file is read, never mapped, so its sections need no more alignment than their widest field.
constexpr uint64_t largest_file_alignment = 16;
constexpr uint64_t largest_file_size = uint64_t{1} << 32;

struct SectionHeader {
  uint32_t name = 0;
  uint32_t type = 0;
  uint32_t flags = 0;
  uint64_t size = 0;
  uint64_t alignment = 0;
  uint64_t entry_size = 0;
  uint32_t link = 0;
  uint32_t info = 0;
  uint64_t offset = 0;
  std::span<const uint8_t> contents;  ///< Of a table that is made here.
};

/// Deals the pieces out in runs that are about equally much work.
std::vector<std::span<PlacedPiece>> share_out(std::span<PlacedPiece> pieces) {
  constexpr size_t references_in_a_task = 4096, references_like_a_piece = 16;
  std::vector<std::span<PlacedPiece>> shares;
  while (!pieces.empty()) {
    size_t count = 0;
    for (size_t work = 0; count < pieces.size() && work < references_in_a_task; ++count)
      work += references_like_a_piece + pieces[count].piece->fixups.size();
    shares.push_back(pieces.first(count));
    pieces = pieces.subspan(count);
  }
  return shares;
}

class FileWriter {
 public:
  FileWriter(const Machine& machine, Placement& placement, const SymbolTable& symbols)
      : machine_(machine), placement_(placement), word_(machine.address_size) {
    add_header("", {});
    add_content_headers();
    add_relocation_headers();
    fill_group_headers(symbols);
    add_table_headers(symbols);
    uint64_t offset = file_header_size();
    for (SectionHeader& header : std::span(headers_).subspan(1)) {
      header.offset = align_up(offset, std::min(header.alignment, largest_file_alignment));
      if (header.type != SectionType::NoBits) offset = header.offset + header.size;
    }
    headers_offset_ = align_up(offset, word_);
  }

  uint64_t file_size() const { return headers_offset_ + headers_.size() * section_header_size(); }

  std::vector<uint8_t> write(bool uses_gnu_extensions, std::span<const std::span<PlacedPiece>> shares,
                             const ParallelFor& parallel_for) {
    std::vector<uint8_t> file;
    file.reserve(file_size());
    ByteWriter out(file, machine_.byte_order);
    write_file_header(out, uses_gnu_extensions);
    file.resize(headers_offset_);
    for (const SectionHeader& header : headers_) {
      write_section_header(out, header);
      std::copy(header.contents.begin(), header.contents.end(), file.data() + header.offset);
    }
    parallel_for(shares.size(), [&](size_t task) {
      for (PlacedPiece& placed : shares[task]) write_piece(file.data(), placed);
    });
    return file;
  }

 private:
  unsigned file_header_size() const { return word_ == 8 ? 64 : 52; }
  unsigned section_header_size() const { return word_ == 8 ? 64 : 40; }
  unsigned relocation_size() const { return word_ * (machine_.elf.explicit_addends ? 3 : 2); }

  uint32_t add_header(std::string_view name, SectionHeader header) {
    header.name = names_.size();
    ByteWriter(names_, machine_.byte_order).string(name);
    headers_.push_back(header);
    return headers_.size() - 1;
  }

  uint32_t type_of(const Section& section) const {
    if (section.name == ".eh_frame") return machine_.elf.eh_frame_type;
    return section.name.starts_with(".debug_") ? machine_.elf.debug_section_type : section.type;
  }

  void add_content_headers() {
    std::unordered_map<std::string, uint32_t> indices;
    for (const OutputSection& section : placement_.sections) {
      const Section& attributes = section.attributes;
      indices[attributes.key()] = add_header(attributes.name, {.type = type_of(attributes),
                                                               .flags = attributes.flags,
                                                               .size = section.size,
                                                               .alignment = section.alignment,
                                                               .entry_size = attributes.entry_size});
    }
    for (SectionId id : placement_.sections.ids()) {
      const Section& section = placement_.sections[id].attributes;
      if (section.link.empty()) continue;
      const auto in_group = indices.find(Section{.name = section.link, .group = section.group}.key());
      headers_[section_index(id)].link = in_group != indices.end() ? in_group->second : indices[section.link];
    }
  }

  void add_relocation_headers() {
    for (PlacedPiece& placed : placement_.pieces) {
      size_t& count = placement_.sections[placed.address.section].relocation_count;
      placed.first_relocation = std::exchange(count, count + placed.relocations.size());
    }
    const bool explicit_addends = machine_.elf.explicit_addends;
    relocation_headers_.resize(placement_.sections.size());
    for (SectionId id : placement_.sections.ids()) {
      const OutputSection& section = placement_.sections[id];
      if (section.relocation_count == 0) continue;
      relocation_headers_[id] = add_header(concat(explicit_addends ? ".rela" : ".rel", section.attributes.name),
                                           {.type = explicit_addends ? Rela : Rel,
                                            .flags = info_link_flag | (section.attributes.flags & SectionFlag::Group),
                                            .size = section.relocation_count * relocation_size(),
                                            .alignment = word_,
                                            .entry_size = relocation_size(),
                                            .info = section_index(id)});
    }
  }

  /// A group is a word of flags and the numbers of its sections. The symbol table is the next header to be added.
  void fill_group_headers(const SymbolTable& symbols) {
    groups_.resize(symbols.signatures.size());
    for (SectionId id : placement_.sections.ids()) {
      const OutputSection& section = placement_.sections[id];
      if (groups_.contains(id)) ByteWriter(groups_[id], machine_.byte_order).u32(section.attributes.is_comdat ? 1 : 0);
      if (!section.group) continue;
      ByteWriter out(groups_[section.group], machine_.byte_order);
      out.u32(section_index(id));
      if (relocation_headers_[id] != 0) out.u32(relocation_headers_[id]);
    }
    for (SectionId id : groups_.ids()) {
      SectionHeader& header = headers_[section_index(id)];
      header = {.name = header.name,
                .type = group_section_type,
                .size = groups_[id].size(),
                .alignment = 4,
                .entry_size = 4,
                .link = static_cast<uint32_t>(headers_.size()),
                .info = symbols.signatures[id.index],
                .contents = groups_[id]};
    }
  }

  void add_table_headers(const SymbolTable& symbols) {
    const uint32_t table = headers_.size();
    for (uint32_t header : relocation_headers_) {
      if (header != 0) headers_[header].link = table;
    }
    add_header(".symtab", {.type = Symbols,
                           .alignment = word_,
                           .entry_size = word_ == 8 ? 24U : 16U,
                           .link = table + 1,
                           .info = symbols.first_global,
                           .contents = symbols.entries});
    add_header(".strtab", {.type = Strings, .alignment = 1, .contents = symbols.names});
    if (!symbols.section_indices.empty()) {
      add_header(".symtab_shndx", {.type = SymbolSectionIndices,
                                   .alignment = 4,
                                   .entry_size = 4,
                                   .link = table,
                                   .contents = symbols.section_indices});
    }
    const uint32_t names = add_header(".shstrtab", {.type = Strings, .alignment = 1});
    headers_[names].contents = names_;
    for (SectionHeader& header : std::span(headers_).subspan(table)) header.size = header.contents.size();
    // The null section holds the numbers that are too large for the file header.
    if (headers_.size() >= first_reserved_section) headers_[0].size = headers_.size();
    if (names >= first_reserved_section) headers_[0].link = names;
  }

  void write_file_header(ByteWriter& out, bool uses_gnu_extensions) const {
    out.bytes(std::array<uint8_t, 4>{0x7f, 'E', 'L', 'F'});
    out.u8(word_ == 8 ? 2 : 1);
    out.u8(machine_.byte_order == ByteOrder::Big ? 2 : 1);
    out.u8(1);  // The version of the identification.
    out.u8(uses_gnu_extensions ? gnu_abi : 0);
    out.zeros(8);
    out.u16(1);  // A relocatable file.
    out.u16(machine_.elf.machine);
    out.u32(1);                    // The version of the format.
    out.zeros(size_t{2} * word_);  // No entry point and no program headers.
    out.integer(headers_offset_, word_);
    out.u32(machine_.elf.flags);
    out.u16(file_header_size());
    out.zeros(4);
    out.u16(section_header_size());
    out.u16(headers_[0].size != 0 ? 0 : headers_.size());
    out.u16(headers_[0].link != 0 ? extended_section : headers_.size() - 1);
  }

  void write_section_header(ByteWriter& out, const SectionHeader& header) const {
    out.u32(header.name);
    out.u32(header.type);
    out.integer(header.flags, word_);
    out.integer(0, word_);  // No address.
    out.integer(header.offset, word_);
    out.integer(header.size, word_);
    out.u32(header.link);
    out.u32(header.info);
    out.integer(header.alignment, word_);
    out.integer(header.entry_size, word_);
  }

  /// Also frees the piece's memory, which would otherwise be left to one thread.
  void write_piece(uint8_t* file, PlacedPiece& placed) const {
    const SectionHeader& header = headers_[section_index(placed.address.section)];
    if (header.type == SectionType::NoBits) return;
    uint8_t* start = file + header.offset + placed.address.offset;
    if (placed.padding != 0 && (header.flags & SectionFlag::Execute) != 0) {
      machine_.fill_with_nops({start - placed.padding, placed.padding});
    }
    std::ranges::copy(std::exchange(placed.piece->bytes, {}), start);
    uint8_t* next = file + headers_[relocation_headers_[placed.address.section]].offset +
                    placed.first_relocation * relocation_size();
    for (const Relocation& relocation : std::exchange(placed.relocations, {})) {
      word_ == 8 ? write_relocation<8>(next, relocation) : write_relocation<4>(next, relocation);
      next += relocation_size();
    }
  }

  template <unsigned Word>
  void write_relocation(uint8_t* entry, const Relocation& relocation) const {
    const ByteOrder order = machine_.byte_order;
    uint8_t* info = entry + Word;
    store_integer(entry, relocation.offset, Word, order);
    if (machine_.elf.three_part_types) {
      store_integer(info, relocation.symbol, 4, order);
      store_integer(info + 4, relocation.type, 4, ByteOrder::Big);
    } else {
      store_integer(info, uint64_t{relocation.symbol} << (Word == 8 ? 32 : 8) | relocation.type, Word, order);
    }
    if (machine_.elf.explicit_addends) store_integer(info + Word, relocation.addend, Word, order);
  }

  const Machine& machine_;
  Placement& placement_;
  unsigned word_;
  std::vector<SectionHeader> headers_;
  IdVector<SectionId, uint32_t> relocation_headers_;
  IdVector<SectionId, std::vector<uint8_t>> groups_;
  std::vector<uint8_t> names_;
  uint64_t headers_offset_ = 0;
};

bool uses_gnu_extensions(const ResolvedSymbols& symbols, const Placement& placement) {
  const auto is_indirect = [](const ResolvedSymbol& symbol) {
    return symbol.type == SymbolType::IndirectFunction || symbol.binding == Binding::Unique;
  };
  const auto is_retained = [](const OutputSection& section) { return section.attributes.has(SectionFlag::Retain); };
  return std::any_of(symbols.begin(), symbols.end(), is_indirect) ||
         std::any_of(placement.sections.begin(), placement.sections.end(), is_retained);
}

}  // namespace

ObjectFile write_elf(const Machine& machine, std::string_view source_name, const IdVector<SymbolId, Symbol>& symbols,
                     std::span<Chunk* const> chunks, const ParallelFor& parallel_for) {
  ObjectFile file;
  Placement placement = place_chunks(chunks, file.errors);
  const ResolvedSymbols resolved = resolve_symbols(symbols, placement, file.errors);
  if (!file.errors.empty()) return file;

  const auto shares = share_out(placement.pieces);
  std::vector<std::string> faults(shares.size());
  parallel_for(shares.size(), [&](size_t task) {
    for (PlacedPiece& placed : shares[task]) {
      if (faults[task].empty()) faults[task] = relocate_piece(placed, placement, resolved);
    }
  });
  std::erase(faults, "");
  if (!faults.empty()) return {.errors = std::move(faults)};

  const SymbolTable table = make_symbol_table(machine, source_name, resolved, placement);
  FileWriter writer(machine, placement, table);
  const auto overflows = [](const OutputSection& section) { return section.size > UINT32_MAX; };
  if (writer.file_size() >= largest_file_size ||
      (machine.address_size == 4 && std::any_of(placement.sections.begin(), placement.sections.end(), overflows))) {
    return {.errors = {"the object file would be too large"}};
  }
  return {.bytes = writer.write(uses_gnu_extensions(resolved, placement), shares, parallel_for)};
}

}  // namespace prism::assembler
