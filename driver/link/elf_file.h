// Reads the sections and symbols of ELF files that anybody made. What lies outside the file reads as empty.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "support/target_facts.h"

namespace prism::driver {

/// The integer of `size` bytes at `offset`, or 0 if the bytes end before it does.
uint64_t integer_at(std::string_view bytes, uint64_t offset, unsigned size, ByteOrder order);

/// The text from `offset` to the next zero.
std::string_view string_at(std::string_view bytes, uint64_t offset);

class ElfFile {
 public:
  struct Symbol {
    std::string_view name;
    uint64_t value = 0;
    bool is_defined = false, is_local = false, is_weak = false, is_function = false;
    bool is_file = false;  ///< It names the source of the local symbols that follow.
  };

  /// Gives nothing unless the bytes, which must outlive the result, start as an ELF file does.
  static std::optional<ElfFile> parse(std::string_view bytes);

  ByteOrder byte_order() const { return order_; }
  bool is_relocatable() const;
  /// The contents of the first section of this name.
  std::string_view section(std::string_view name) const;
  std::vector<Symbol> symbols() const;

 private:
  struct Section {
    std::string_view contents;
    uint32_t name = 0, type = 0, link = 0;
  };

  ElfFile(std::string_view bytes, unsigned word_size, ByteOrder order);
  std::string_view contents_of(uint64_t index) const {
    return index < sections_.size() ? sections_[index].contents : "";
  }

  std::string_view bytes_, section_names_;
  unsigned word_size_;
  ByteOrder order_;
  std::vector<Section> sections_;
};

}  // namespace prism::driver
