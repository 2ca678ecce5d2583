#include "driver/link/elf_file.h"

#include <elf.h>

#include <algorithm>
#include <cstddef>

#include "assembler/byte_writer.h"

namespace prism::driver {
namespace {

std::string_view from(std::string_view bytes, uint64_t offset) {
  return bytes.substr(std::min<uint64_t>(offset, bytes.size()));
}

}  // namespace

// A member of the structure Elf32_TYPE or Elf64_TYPE that `bytes` start with.
#define FIELD(bytes, Type, member)                                                                           \
  (word_size_ == 4 ? integer_at(bytes, offsetof(Elf32_##Type, member), sizeof(Elf32_##Type::member), order_) \
                   : integer_at(bytes, offsetof(Elf64_##Type, member), sizeof(Elf64_##Type::member), order_))

uint64_t integer_at(std::string_view bytes, uint64_t offset, unsigned size, ByteOrder order) {
  bytes = from(bytes, offset);
  return bytes.size() < size ? 0 : assembler::load_integer(reinterpret_cast<const uint8_t*>(bytes.data()), size, order);
}

std::string_view string_at(std::string_view bytes, uint64_t offset) {
  bytes = from(bytes, offset);
  return bytes.substr(0, bytes.find('\0'));
}

std::optional<ElfFile> ElfFile::parse(std::string_view bytes) {
  if (!bytes.starts_with(ELFMAG) || bytes.size() < EI_NIDENT) return std::nullopt;
  return ElfFile(bytes, bytes[EI_CLASS] == ELFCLASS32 ? 4 : 8,
                 bytes[EI_DATA] == ELFDATA2MSB ? ByteOrder::Big : ByteOrder::Little);
}

ElfFile::ElfFile(std::string_view bytes, unsigned word_size, ByteOrder order)
    : bytes_(bytes), word_size_(word_size), order_(order) {
  const size_t header_size = word_size == 4 ? sizeof(Elf32_Shdr) : sizeof(Elf64_Shdr);
  std::string_view headers = from(bytes, FIELD(bytes, Ehdr, e_shoff));
  // Numbers that are too large for the file's header stand in that of section 0.
  uint64_t count = FIELD(bytes, Ehdr, e_shnum), names = FIELD(bytes, Ehdr, e_shstrndx);
  if (count == 0) count = FIELD(headers, Shdr, sh_size);
  if (names == SHN_XINDEX) names = FIELD(headers, Shdr, sh_link);
  for (; count != 0 && headers.size() >= header_size; --count, headers.remove_prefix(header_size)) {
    sections_.push_back({from(bytes, FIELD(headers, Shdr, sh_offset)).substr(0, FIELD(headers, Shdr, sh_size)),
                         static_cast<uint32_t>(FIELD(headers, Shdr, sh_name)),
                         static_cast<uint32_t>(FIELD(headers, Shdr, sh_type)),
                         static_cast<uint32_t>(FIELD(headers, Shdr, sh_link))});
  }
  section_names_ = contents_of(names);
}

bool ElfFile::is_relocatable() const { return FIELD(bytes_, Ehdr, e_type) == ET_REL; }

std::string_view ElfFile::section(std::string_view name) const {
  for (const Section& section : sections_) {
    if (string_at(section_names_, section.name) == name) return section.contents;
  }
  return {};
}

std::vector<ElfFile::Symbol> ElfFile::symbols() const {
  const auto table = std::ranges::find(sections_, uint32_t{SHT_SYMTAB}, &Section::type);
  if (table == sections_.end()) return {};
  const size_t entry_size = word_size_ == 4 ? sizeof(Elf32_Sym) : sizeof(Elf64_Sym);
  std::vector<Symbol> symbols;
  for (std::string_view entry = table->contents; entry.size() >= entry_size; entry.remove_prefix(entry_size)) {
    const uint64_t info = FIELD(entry, Sym, st_info);
    symbols.push_back({.name = string_at(contents_of(table->link), FIELD(entry, Sym, st_name)),
                       .value = FIELD(entry, Sym, st_value),
                       .is_defined = FIELD(entry, Sym, st_shndx) != SHN_UNDEF,
                       .is_local = ELF32_ST_BIND(info) == STB_LOCAL,
                       .is_weak = ELF32_ST_BIND(info) == STB_WEAK,
                       .is_function = ELF32_ST_TYPE(info) == STT_FUNC,
                       .is_file = ELF32_ST_TYPE(info) == STT_FILE});
  }
  return symbols;
}

#undef FIELD

}  // namespace prism::driver
