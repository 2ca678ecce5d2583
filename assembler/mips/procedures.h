// The directives that describe a function of assembly text, and those that look after its `gp`.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "assembler/mips/macros.h"

namespace prism::mips {

class Procedures {
 public:
  Procedures(assembler::Reader& reader, AddressMacros& addresses) : reader_(reader), addresses_(addresses) {}

  /// False if the directive is not one of these.
  bool directive(std::string_view name, assembler::Parser& parser);

 private:
  /// The words of an entry of .pdr, after the function's address.
  enum Field { Mask, MaskOffset, FloatMask, FloatMaskOffset, FrameSize, FrameRegister, ReturnRegister, FieldCount };

  bool pointer_directive(std::string_view name, assembler::Parser& parser);
  void begin(assembler::Parser& parser, bool is_alternative);
  void end(assembler::Parser& parser);

  assembler::Reader& reader_;
  AddressMacros& addresses_;
  std::string name_;  ///< Of the function that is open.
  std::array<int64_t, FieldCount> description_{};
};

}  // namespace prism::mips
