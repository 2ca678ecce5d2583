// Writes the entries of .debug_info, and makes up their abbreviations as it goes.
//
//     writer.begin(Tag::BaseType).string(At::Name, "int").number(At::ByteSize, 4).end();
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
  EntryWriter(const assembler::Machine& machine, unsigned version);

  unsigned version() const { return version_; }
  ByteOrder order() const { return order_; }
  EntryId new_entry() { return offsets_.add(0); }

  EntryWriter& begin(Tag tag, EntryId id = {});
  void end() { finish_entry(false); }
  /// The entries up to the matching `end_children` are its children, if there turn out to be any.
  void end_with_children() { awaits_child_ = true; }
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
  /// Gives .debug_info and .debug_abbrev.
  assembler::Chunk finish();

 private:
  struct Field {
    uint32_t offset;
    uint8_t size;
    assembler::Operand target;
  };
  struct Link {
    uint32_t offset;
    EntryId entry;
  };

  assembler::ByteWriter add(At attribute, Form form);
  void add_to_shape(unsigned number);
  void add_field(const assembler::Operand& target, uint8_t size, size_t offset);
  void finish_entry(bool has_children);
  void write_code(uint32_t code);

  assembler::Chunk chunk_;
  const ByteOrder order_;
  const unsigned version_;
  std::vector<uint8_t> bytes_, abbreviations_;
  IdVector<EntryId, uint32_t> offsets_;
  std::vector<Field> fields_;
  std::vector<Link> links_;
  boost::unordered_flat_map<std::string_view, uint32_t, std::hash<std::string_view>> codes_;  ///< By shape.
  Arena shapes_;

  // The entry in hand. Its code comes first and is known last.
  std::array<char, 128> shape_{};  ///< Its abbreviation, less the code. No entry has over 30 attributes.
  size_t shape_size_ = 0;
  size_t children_flag_at_ = 0;
  size_t code_at_ = 0;
  bool awaits_child_ = false;
  size_t first_field_ = 0, first_link_ = 0;
};

}  // namespace prism::debug
