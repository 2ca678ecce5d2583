#include "driver/link/float_abi.h"

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <deque>

#include "driver/error.h"
#include "driver/link/archive.h"
#include "driver/link/elf_file.h"
#include "driver/paths.h"

namespace prism::driver {
namespace {

uint64_t take_uleb128(std::string_view& bytes) {
  uint64_t value = 0;
  for (unsigned shift = 0; !bytes.empty() && shift < 64; shift += 7) {
    const auto byte = static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    value |= uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) break;
  }
  return value;
}

void skip(std::string_view& bytes, size_t count) { bytes.remove_prefix(std::min(count, bytes.size())); }

/// The values of the tags below 32. The section is 'A', a length, a vendor, 1, a length, and then tags with values.
std::array<uint64_t, 32> read_attributes(const ElfFile& object, const FloatAbiAttribute& attribute) {
  constexpr uint64_t number_and_text = 32;
  std::string_view bytes = object.section(attribute.section);
  skip(bytes, 5 + string_at(bytes, 5).size() + 1);
  bytes = bytes.substr(0, integer_at(bytes, 1, 4, object.byte_order()));
  skip(bytes, 5);
  std::array<uint64_t, 32> values{};
  while (!bytes.empty()) {
    const uint64_t tag = take_uleb128(bytes);
    const bool is_text = tag < values.size() ? (attribute.text_tags >> tag & 1) != 0 : tag % 2 != 0;
    const uint64_t value = is_text ? 0 : take_uleb128(bytes);
    if (is_text || tag == number_and_text) skip(bytes, string_at(bytes, 0).size() + 1);
    if (tag < values.size()) values[tag] = value;
  }
  return values;
}

/// Takes the objects that the linker will, and remembers the first of each ABI.
class Checker {
 public:
  explicit Checker(const FloatAbiAttribute& attribute) : attribute_(attribute) {}

  void add_file(const std::string& path) {
    std::optional<FileContent> content = is_regular_file(path) ? read_file(path) : std::nullopt;
    if (!content) return;
    const File& file = files_.emplace_back(File{path, std::move(content->bytes)});
    add_object(path, file.bytes);
    for (const IndexedSymbol& symbol : read_archive_index(file.bytes))
      offers_.try_emplace(symbol.name, Offer{&file, symbol.member});
  }

  void add_needed_members() {
    while (!needed_.empty()) {
      const std::string_view name = needed_.back();
      needed_.pop_back();
      const auto offer = offers_.find(name);
      if (offer == offers_.end() || !defined_.insert(name).second) continue;
      add_object(concat(offer->second.archive->path, '(', offer->second.member.name, ')'), offer->second.member.bytes);
    }
  }

 private:
  struct File {
    std::string path, bytes;
  };
  struct Offer {
    const File* archive;
    ArchiveMember member;
  };

  void add_object(const std::string& name, std::string_view bytes) {
    const std::optional<ElfFile> object = ElfFile::parse(bytes);
    if (!object || !object->is_relocatable()) return;
    for (const ElfFile::Symbol& symbol : object->symbols()) {
      if (symbol.is_defined && !symbol.is_local) defined_.insert(symbol.name);
      if (!symbol.is_defined && !symbol.is_weak) needed_.push_back(symbol.name);
    }

    const std::array<uint64_t, 32> values = read_attributes(*object, attribute_);
    if (attribute_.relevance_tag != 0 && values[attribute_.relevance_tag] == 0) return;
    const unsigned bit = 1U << (values[attribute_.tag] & attribute_.value_mask);
    if (hard_.empty() && (attribute_.hard_values & bit) != 0) hard_ = name;
    if (soft_.empty() && (attribute_.soft_values & bit) != 0) soft_ = name;
    if (hard_.empty() || soft_.empty()) return;
    fail(hard_, " passes floats in floating-point registers (", attribute_.hard_option, "), but ", soft_,
         " passes them in integer registers (", attribute_.soft_option,
         "); compile every file with the same one of these options, and link with it too, since it chooses the "
         "libraries");
  }

  const FloatAbiAttribute& attribute_;
  std::deque<File> files_;
  boost::unordered_flat_map<std::string_view, Offer, std::hash<std::string_view>> offers_;
  boost::unordered_flat_set<std::string_view, std::hash<std::string_view>> defined_;
  std::vector<std::string_view> needed_;
  std::string hard_, soft_;
};

/// The archive that `-lNAME` stands for, or nothing if that is a shared library or is not found.
std::string find_archive(std::string_view name, std::span<const std::string> words) {
  for (const std::string& word : words) {
    if (!word.starts_with("-L")) continue;
    const std::string stem = concat(word.substr(2), "/lib", name);
    if (is_regular_file(stem + ".so")) break;
    if (is_regular_file(stem + ".a")) return stem + ".a";
  }
  return "";
}

}  // namespace

void check_float_abi(const FloatAbiAttribute& attribute, std::span<const std::string> words) {
  if (std::ranges::count(words, "--no-warn-mismatch") != 0) return;
  Checker checker(attribute);
  for (size_t index = 0; index < words.size(); ++index) {
    const std::string& word = words[index];
    if (word == "-o") ++index;
    if (word.starts_with("-l")) checker.add_file(find_archive(std::string_view(word).substr(2), words));
    if (!word.starts_with('-')) checker.add_file(word);
  }
  checker.add_needed_members();
}

}  // namespace prism::driver
