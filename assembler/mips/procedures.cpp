#include "assembler/mips/procedures.h"

namespace prism::mips {
namespace {

using assembler::Operand;
using assembler::Parser;

Operand expect_register(Parser& parser) {
  const std::optional<assembler::RegisterId> found = parser.reg(RegClass::gpr);
  if (!found) parser.fail("expected a register");
  return reg(*found);
}

}  // namespace

bool Procedures::directive(std::string_view name, Parser& parser) {
  if (name == ".ent" || name == ".aent") {
    begin(parser, name == ".aent");
  } else if (name == ".end") {
    end(parser);
  } else if (name == ".frame") {
    addresses_.frame_register = expect_register(parser);
    description_[FrameRegister] = addresses_.frame_register.id;
    parser.expect(',');
    description_[FrameSize] = parser.expect_constant();
    parser.expect(',');
    description_[ReturnRegister] = expect_register(parser).id;
  } else if (name == ".mask" || name == ".fmask") {
    const Field field = name == ".mask" ? Mask : FloatMask;
    description_[field] = parser.expect_constant();
    parser.expect(',');
    description_[field + 1] = parser.expect_constant();
  } else {
    return pointer_directive(name, parser);
  }
  return true;
}

bool Procedures::pointer_directive(std::string_view name, Parser& parser) {
  if (name == ".cpload") {
    addresses_.compute_global_pointer(expect_register(parser));
  } else if (name == ".cprestore") {
    addresses_.keep_global_pointer(parser.expect_constant(INT32_MIN, INT32_MAX));
  } else if (name == ".cpsetup") {
    const Operand function = expect_register(parser);
    parser.expect(',');
    const std::optional<assembler::RegisterId> keeper = parser.reg(RegClass::gpr);
    const Operand place = keeper ? reg(*keeper) : immediate(parser.expect_constant(INT32_MIN, INT32_MAX));
    parser.expect(',');
    addresses_.set_up_global_pointer(function, place, reader_.reference(parser.expect_name()));
  } else if (name == ".cpreturn") {
    addresses_.give_back_global_pointer();
  } else if (name == ".cpadd") {
    addresses_.add_global_pointer(expect_register(parser));
  } else if (name == ".cplocal") {
    const Operand chosen = expect_register(parser);
    if (reader_.machine().address_size == 8) addresses_.global_pointer = chosen;
  } else {
    return false;
  }
  return true;
}

void Procedures::begin(Parser& parser, bool is_alternative) {
  const std::string_view name = parser.expect_name();
  parser.accept(',');
  if (!parser.at_end()) parser.expect_constant();  // The depth of nesting, which meant something to Pascal.
  reader_.facts(name).type = assembler::SymbolType::Function;
  if (is_alternative) return;
  name_ = name;
  description_ = {};
}

void Procedures::end(Parser& parser) {
  const std::string_view name = parser.name();
  if (name_.empty()) return reader_.warn("'.end' without '.ent'");
  if (!name.empty() && name != name_) reader_.warn("'.end' names another function than '.ent' did");
  reader_.end_symbol(name_);
  reader_.push_section({".pdr"});
  assembler::Chunk& chunk = reader_.chunk();
  chunk.align(4);
  chunk.add_value(reader_.reference(name_), 4);
  for (int64_t word : description_) chunk.add_integer(word, 4);
  reader_.pop_section();
  name_.clear();
}

}  // namespace prism::mips
