// Writes the entries of .debug_info, and makes up their abbreviations as it goes.
//
//     writer.begin(Tag::BaseType).string(At::Name, "int").number(At::ByteSize, 4).end();
//
// A unit is written in parts, side by side, each by a writer of its own. An entry's code, and with that its size and
// place, is known only when the parts are joined.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "assembler/dwarf.h"
#include "assembler/object.h"
#include "support/arena.h"

namespace prism::debug {

/// An entry that others may refer to, before or after it is written.
using EntryId = Id<struct EntryTag>;

class EntryWriter {
 public:
  /// The ids below `shared_ids` mean the same in all parts.
  EntryWriter(const assembler::Machine& machine, unsigned version, uint32_t shared_ids);

  unsigned version() const { return version_; }
  ByteOrder order() const { return order_; }
  /// For an entry that only this part refers to.
  EntryId new_entry() { return EntryId(shared_ids_ + own_ids_++); }

  /// Starts the first part.
  void add_unit_header();

  EntryWriter& begin(Tag tag, EntryId id = {});
  void end() { finish_entry(false); }
  /// The entries up to the matching `end_children` are its children, if there turn out to be any.
  void end_with_children() { awaits_child_ = true; }
  /// The same, but it has children in any case, since they may be in other parts.
  void end_with_later_children() { finish_entry(true); }
  void end_children() { std::exchange(awaits_child_, false) ? finish_entry(false) : bytes_.push_back(0); }

  /// These three write nothing for an empty text, a false flag or no entry.
  EntryWriter& string(At attribute, std::string_view text);
  EntryWriter& flag(At attribute, bool is_set = true);
  EntryWriter& reference(At attribute, EntryId entry);

  EntryWriter& number(At attribute, uint64_t value);
  EntryWriter& signed_number(At attribute, int64_t value);
  /// With no symbol, the address is just `offset`.
  EntryWriter& address(At attribute, SymbolId symbol, int64_t offset = 0);
  /// `start` is from `section_start`.
  EntryWriter& section_offset(At attribute, assembler::LabelId start, uint64_t offset);
  /// Unless it is none, `reference` fills the word at `reference_at`.
  EntryWriter& expression(At attribute, std::span<const uint8_t> bytes, const assembler::Operand& reference = {},
                          size_t reference_at = 0);

  assembler::LabelId section_start(std::string_view name) {
    return chunk_.section_start(assembler::Section::debug(name));
  }
  /// Appends .debug_info and .debug_abbrev. The parts are spent afterwards.
  static void join(std::span<EntryWriter* const> parts, assembler::Object& object,
                   const assembler::ParallelFor& parallel_for);

 private:
  /// An abbreviation, less its code.
  struct Shape {
    std::string_view bytes;
    uint32_t entry_count = 0;
    uint32_t code = 0;
  };
  struct Entry {
    uint32_t offset = 0;
    uint32_t shape = 0;
    EntryId id;
  };
  struct Link {
    uint32_t offset;
    EntryId entry;
  };

  assembler::ByteWriter add(At attribute, Form form);
  void add_to_shape(unsigned number);
  void add_field(const assembler::Operand& target, uint8_t size, size_t offset);
  void finish_entry(bool has_children);
  uint32_t& place_of(EntryId id, std::span<uint32_t> shared_places);
  void insert_codes(std::span<uint32_t> shared_places);
  void fill_chunk(std::span<uint32_t> shared_places);

  assembler::Chunk chunk_;
  const ByteOrder order_;
  const unsigned version_;
  const uint32_t shared_ids_;
  uint32_t own_ids_ = 0;
  std::vector<uint8_t> bytes_;  ///< With one byte in the place of each code.
  std::vector<Entry> entries_;
  std::vector<assembler::Fixup> fields_;
  std::vector<Link> links_;
  std::vector<Shape> shapes_;
  boost::unordered_flat_map<std::string_view, uint32_t, std::hash<std::string_view>> shape_numbers_;
  Arena shape_bytes_;

  // The entry in hand.
  std::array<char, 128> shape_{};  ///< No entry has over 30 attributes.
  size_t shape_size_ = 0;
  size_t children_flag_at_ = 0;
  bool awaits_child_ = false;

  // While the parts are joined: offsets in the unit.
  uint32_t start_ = 0;
  std::vector<uint32_t> own_places_;
};

}  // namespace prism::debug
