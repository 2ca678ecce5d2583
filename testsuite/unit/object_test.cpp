// The ELF writer. The files are read back through the host's <elf.h>, so they are little-endian ELF32.
#include "assembler/object.h"

#include <doctest/doctest.h>
#include <elf.h>

#include <cstring>
#include <map>

#include "assembler/mips/machine.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

const mips::Machine machine({.byte_order = ByteOrder::Little});

ObjectFile write(Object& object) {
  return object.write([](size_t count, const auto& task) {
    while (count > 0) task(--count);
  });
}

class Reader {
 public:
  explicit Reader(Object& object) : file_(write(object)) {
    REQUIRE(file_.errors.empty());
    const auto header = read<Elf32_Ehdr>(0);
    const auto null_section = read<Elf32_Shdr>(header.e_shoff);
    const auto section = [&](size_t index) { return read<Elf32_Shdr>(header.e_shoff + index * sizeof(Elf32_Shdr)); };
    const Elf32_Shdr names = section(header.e_shstrndx == SHN_XINDEX ? null_section.sh_link : header.e_shstrndx);
    for (size_t index = 1; index < (header.e_shnum != 0 ? header.e_shnum : null_section.sh_size); ++index) {
      sections[string(names, section(index).sh_name)] = section(index);
    }
    for (const Elf32_Sym& symbol : entries<Elf32_Sym>(".symtab")) {
      symbols[string(sections[".strtab"], symbol.st_name)] = symbol;
    }
  }

  template <class Entry>
  std::vector<Entry> entries(const std::string& name) const {
    const Elf32_Shdr& section = sections.at(name);
    std::vector<Entry> result(section.sh_size / sizeof(Entry));
    std::memcpy(result.data(), &file_.bytes[section.sh_offset], section.sh_size);
    return result;
  }

  std::map<std::string, Elf32_Shdr> sections;
  std::map<std::string, Elf32_Sym> symbols;

 private:
  template <class Entry>
  Entry read(size_t offset) const {
    Entry entry;
    std::memcpy(&entry, &file_.bytes.at(offset), sizeof entry);
    return entry;
  }
  std::string string(const Elf32_Shdr& table, size_t offset) const {
    return reinterpret_cast<const char*>(&file_.bytes.at(table.sh_offset + offset));
  }

  ObjectFile file_;
};

void define_word(Object& object, SymbolId symbol, const Operand& value, const Section& section = Section::data()) {
  Chunk chunk(machine);
  chunk.open(section);
  chunk.align(4);
  const LabelId start = chunk.here();
  chunk.add_value(value, 4);
  chunk.define({symbol, start, chunk.here()});
  object.append(std::move(chunk));
}

TEST_CASE("an object holds the symbols that are defined or used") {
  Object object(machine);
  const SymbolId used = object.add_symbol({"used", Binding::Global});
  object.add_symbol({"unused", Binding::Global});
  const SymbolId nameless = object.add_symbol();
  const SymbolId first = object.add_symbol({"first", Binding::Local, SymbolType::Object});
  object.add_symbol({.name = "alias", .binding = Binding::Weak, .alias_of = first});
  object.add_symbol({.name = "common", .binding = Binding::Global, .common_alignment = 8, .common_size = 24});
  define_word(object, first, Operand::symbol(nameless, 2));
  define_word(object, nameless, Operand::symbol(used, 7));

  Reader file(object);
  CHECK(!file.symbols.contains("unused"));
  CHECK(file.symbols.at("used").st_shndx == SHN_UNDEF);
  CHECK(file.symbols.at("alias").st_info == ELF32_ST_INFO(STB_WEAK, STT_OBJECT));
  CHECK(file.symbols.at("alias").st_size == 4);
  CHECK(file.symbols.at("common").st_shndx == SHN_COMMON);
  // The nameless symbol became its section plus 4, and REL keeps addends in the data.
  CHECK(file.entries<uint32_t>(".data") == std::vector<uint32_t>{6, 7});
  CHECK(file.entries<Elf32_Rel>(".rel.data").size() == 2);
}

TEST_CASE("symbols of one name are one symbol") {
  Object object(machine);
  const SymbolId declared = object.add_symbol({"twin", Binding::Global});
  const SymbolId defined = object.add_symbol({"twin", Binding::Global});
  define_word(object, defined, Operand::symbol(declared));
  SUBCASE("so a reference finds the definition") {
    const Reader file(object);
    const Elf32_Rel relocation = file.entries<Elf32_Rel>(".rel.data").at(0);
    CHECK(file.entries<Elf32_Sym>(".symtab").at(ELF32_R_SYM(relocation.r_info)).st_shndx != SHN_UNDEF);
  }
  SUBCASE("so two definitions are an error") {
    define_word(object, declared, Operand::immediate(0));
    CHECK(write(object).errors == std::vector<std::string>{"symbol 'twin' is already defined"});
  }
}

TEST_CASE("a target that only a weak alias refers to is weak") {
  Object object(machine);
  const SymbolId target = object.add_symbol({"target", Binding::Global});
  const SymbolId alias = object.add_symbol({.name = "alias", .binding = Binding::Weak, .alias_of = target});
  define_word(object, object.add_symbol(), Operand::symbol(alias));
  const Reader file(object);
  CHECK(ELF32_ST_BIND(file.symbols.at("target").st_info) == STB_WEAK);
  CHECK(!file.symbols.contains("alias"));
}

TEST_CASE("a section without bits takes only zeros") {
  Object object(machine);
  define_word(object, object.add_symbol(), Operand::immediate(1), Section::named(".bss.x"));
  CHECK(write(object).errors == std::vector<std::string>{"only zero initializers are allowed in section '.bss.x'"});
}

TEST_CASE("each high half of a MIPS address is followed by a low half with its addend") {
  Object object(machine);
  const SymbolId symbol = object.add_symbol({"array", Binding::Global});
  const Operand v0 = Operand::reg(mips::Reg::v0);
  Chunk chunk(machine);
  chunk.open(Section::text());
  chunk.emit(mips::Row::lui, {v0, Operand::symbol(symbol, 0x18000, mips::Modifier::hi)});
  chunk.emit(mips::Row::lw, {v0, v0, Operand::symbol(symbol, 4, mips::Modifier::lo)});
  chunk.emit(mips::Row::lw, {v0, v0, Operand::symbol(symbol, 0x18000, mips::Modifier::lo)});
  object.append(std::move(chunk));

  const Reader file(object);
  std::vector<uint32_t> places;
  for (const Elf32_Rel& relocation : file.entries<Elf32_Rel>(".rel.text")) places.push_back(relocation.r_offset);
  CHECK(places == std::vector<uint32_t>{4, 0, 8});
  CHECK(file.entries<uint32_t>(".text") == std::vector<uint32_t>{0x3c020002, 0x8c420004, 0x8c428000});
}

TEST_CASE("an object may have more sections than its header can count") {
  constexpr unsigned count = 70'000;
  Object object(machine);
  for (unsigned index = 0; index < count; ++index) {
    const SymbolId symbol = object.add_symbol({index + 1 == count ? "last" : ""});
    define_word(object, symbol, Operand::immediate(index), Section::data(concat(".data.", index)));
  }
  const Reader file(object);
  CHECK(file.entries<uint32_t>(".data.69999") == std::vector<uint32_t>{69'999});
  CHECK(file.symbols.at("last").st_shndx == SHN_XINDEX);
  CHECK(file.entries<uint32_t>(".symtab_shndx").back() == count + 1);  // After the null section and .text.
}

}  // namespace
}  // namespace prism::assembler
