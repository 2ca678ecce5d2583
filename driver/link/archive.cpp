// An archive is a row of members, each behind a header of text and padded to an even size. The member "/" is the index:
// a count, the offset of a member for each symbol, and the symbols' names. The member "//" holds the long names, to
// which a header refers as "/OFFSET".
#include "driver/link/archive.h"

#include <algorithm>

#include "assembler/byte_writer.h"
#include "driver/link/elf_file.h"
#include "support/bits.h"
#include "support/text.h"
#include "support/words.h"

namespace prism::driver {
namespace {

constexpr std::string_view magic = "!<arch>\n";
constexpr size_t header_size = 60, name_width = 16, size_column = 48;

void add_member(std::string& out, std::string_view name, std::string_view bytes) {
  const std::string size = concat(bytes.size());
  // The date, the owner, the group and the mode are fixed, so that the output is.
  const std::pair<std::string_view, size_t> fields[] = {{name, name_width}, {"0", 12},  {"0", 6},
                                                        {"0", 6},           {"644", 8}, {size, 10}};
  for (const auto& [text, width] : fields) append(out, text, std::string(width - text.size(), ' '));
  append(out, "`\n", bytes, bytes.size() % 2 == 0 ? "" : "\n");
}

size_t stored_size(size_t size) { return header_size + align_up(size, 2); }

/// Its name is as the header has it.
ArchiveMember member_at(std::string_view archive, uint64_t offset) {
  if (offset + header_size > archive.size()) return {};
  const std::string_view rest = archive.substr(offset);
  return {rest.substr(0, name_width), rest.substr(header_size, leading_number(rest.substr(size_column)))};
}

}  // namespace

std::string write_archive(std::span<const ArchiveMember> members) {
  std::string body, member_names, symbol_names;
  std::vector<size_t> offsets;  // In the body, for each symbol.
  for (const ArchiveMember& member : members) {
    const std::optional<ElfFile> object = ElfFile::parse(member.bytes);
    for (const ElfFile::Symbol& symbol : object ? object->symbols() : std::vector<ElfFile::Symbol>()) {
      if (!symbol.is_defined || symbol.is_local) continue;
      append(symbol_names, symbol.name, '\0');
      offsets.push_back(body.size());
    }
    add_member(body, concat('/', member_names.size()), member.bytes);
    append(member_names, member.name, "/\n");
  }
  member_names.resize(align_up(member_names.size(), 2), '\n');

  const size_t body_start =
      magic.size() + stored_size(4 + 4 * offsets.size() + symbol_names.size()) + stored_size(member_names.size());
  std::vector<uint8_t> numbers;
  assembler::ByteWriter writer(numbers, ByteOrder::Big);
  writer.u32(offsets.size());
  for (const size_t offset : offsets) writer.u32(body_start + offset);

  std::string archive(magic);
  add_member(archive, "/", std::string(numbers.begin(), numbers.end()) + symbol_names);
  add_member(archive, "//", member_names);
  return archive + body;
}

std::vector<IndexedSymbol> read_archive_index(std::string_view bytes) {
  const ArchiveMember index = member_at(bytes, magic.size());
  if (!bytes.starts_with(magic) || !index.name.starts_with("/ ")) return {};
  const std::string_view long_names = member_at(bytes, magic.size() + stored_size(index.bytes.size())).bytes;

  std::vector<IndexedSymbol> symbols;
  const uint64_t count = integer_at(index.bytes, 0, 4, ByteOrder::Big);
  for (uint64_t number = 0, name = 4 + 4 * count; number < count && name < index.bytes.size(); ++number) {
    ArchiveMember member = member_at(bytes, integer_at(index.bytes, 4 + 4 * number, 4, ByteOrder::Big));
    if (member.name.starts_with('/'))
      member.name = long_names.substr(std::min(leading_number(member.name.substr(1)), long_names.size()));
    member.name = member.name.substr(0, member.name.find('/'));
    symbols.push_back({string_at(index.bytes, name), member});
    name += symbols.back().name.size() + 1;
  }
  return symbols;
}

}  // namespace prism::driver
