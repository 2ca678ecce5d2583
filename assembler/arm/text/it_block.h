// The `it` block that is open. In Thumb, an `it` gives a condition to each of the next one to four instructions, and
// their mnemonics must repeat it. Under -mimplicit-it the assembler writes the `it` itself, and widens it in place for
// each further instruction that suits it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "assembler/arm/operands.h"
#include "assembler/text/reader.h"

namespace prism::arm {

class ItBlock {
 public:
  explicit ItBlock(assembler::Reader& reader) : reader_(reader) {}

  static bool is_mnemonic(std::string_view mnemonic);
  /// Reads `it`, `ite` and so on. A32 needs none, so there it only checks what follows.
  void read(std::string_view mnemonic, assembler::Parser& parser, bool is_thumb);

  /// Whether a block that was written waits for more instructions.
  bool is_open() const { return state_ != 0; }
  /// Takes the next place in that block. Returns whether it was the last one.
  bool advance(Condition condition, const assembler::Parser& parser);
  /// Takes it, if there is one, for an instruction whose condition is not known.
  void skip() { state_ = (state_ & 0b111) == 0 ? 0 : (state_ & 0xe0) | (state_ << 1 & 0x1f); }

  bool can_extend(Condition condition) const;
  /// Comes before a conditional instruction for which no block was written.
  void add_implicitly(Condition condition);
  void end_implicit() { implicit_ = 0; }
  void abandon() { state_ = implicit_ = 0; }

 private:
  assembler::Reader& reader_;
  uint8_t state_ = 0;     ///< As the processor keeps it: the next condition, above the rest of the mask.
  uint8_t implicit_ = 0;  ///< The operand of the assembler's own `it`, while that can grow.
  size_t implicit_position_ = 0;
};

}  // namespace prism::arm
