// The encoder and the layout engine, driven through the MIPS, AArch64 and ARM tables.
#include "assembler/chunk.h"

#include <doctest/doctest.h>

#include "assembler/aarch64/machine.h"
#include "assembler/arm/machine.h"
#include "assembler/mips/machine.h"
#include "assembler/printer.h"

namespace prism::assembler {
namespace {

using Bytes = std::vector<uint8_t>;
using mips::Reg;
using mips::Row;

const mips::Machine big_endian(mips::Configuration{});
const aarch64::Machine relaxing;

Chunk code_chunk(const Machine& machine = big_endian) {
  Chunk chunk(machine);
  chunk.open(Section::text());
  return chunk;
}

const Bytes& code_of(const Chunk& chunk) { return chunk.pieces()[PieceId(0)].bytes; }
uint32_t word_at(const Chunk& chunk, size_t offset) {
  return load_integer(&code_of(chunk).at(offset), 4, chunk.machine().byte_order);
}

/// `tbz x0, #0, target` reaches 32 KiB, and beyond that skips a jump instead.
void emit_branch(Chunk& chunk, LabelId target) {
  chunk.emit(aarch64::Row::tbz, {Operand::reg(aarch64::Reg::x0), Operand::immediate(0), Operand::label(target)});
}

TEST_CASE("LEB128 numbers have the bytes of DWARF's examples") {
  Bytes bytes;
  ByteWriter out(bytes, ByteOrder::Big);
  out.uleb128(12857);
  out.sleb128(-129);
  out.sleb128(64);
  out.u16(0x0102);
  CHECK(bytes == Bytes{0xb9, 0x64, 0xff, 0x7e, 0xc0, 0x00, 1, 2});
  CHECK(uleb128_size(0) == 1);
  CHECK(uleb128_size(128) == 2);
}

TEST_CASE("an instruction is encoded in either byte order, and printed") {
  const std::array operands = {Operand::reg(Reg::sp), Operand::reg(Reg::sp), Operand::immediate(-32)};
  const mips::Machine little_endian({.byte_order = ByteOrder::Little});
  Chunk big = code_chunk();
  Chunk little = code_chunk(little_endian);
  big.emit(Row::addiu, operands);
  little.emit(Row::addiu, operands);
  CHECK(code_of(big) == Bytes{0x27, 0xbd, 0xff, 0xe0});
  CHECK(code_of(little) == Bytes{0xe0, 0xff, 0xbd, 0x27});

  std::string text;
  Printer(mips::instruction_set, text).instruction(Row::addiu, operands);
  CHECK(text == "addiu $29, $29, -32");
}

TEST_CASE("operands that do not fit are refused") {
  const Operand v0 = Operand::reg(Reg::v0);
  const Operand v1 = Operand::reg(Reg::v1);
  Chunk chunk = code_chunk();
  CHECK(!chunk.try_emit(Row::addiu, std::array{v0, v0, Operand::immediate(0x8000)}));
  CHECK(!chunk.try_emit(Row::addu, std::array{v0, v0, Operand::reg(Reg::f0)}));
  CHECK(!chunk.try_emit(Row::movz, std::array{v0, v1, v0, v0}));  // The tied registers differ.
  CHECK(!chunk.try_emit(Row::daddu, std::array{v0, v0, v0}));     // The machine lacks the feature.
  CHECK(!chunk.try_emit(Row::ext, std::array{v0, v0, Operand::immediate(30), Operand::immediate(3)}));
  CHECK_THROWS_AS(chunk.emit(Row::sll, {v0, v0, Operand::immediate(32)}), InternalError);
  CHECK(code_of(chunk).empty());
}

TEST_CASE("a branch grows only when it must") {
  constexpr uint32_t farthest = 0x1ffe * 4;
  for (uint32_t gap : {farthest, farthest + 4}) {
    Chunk chunk = code_chunk(relaxing);
    const LabelId target = chunk.new_label();
    emit_branch(chunk, target);
    chunk.add_zeros(gap);
    chunk.bind(target);
    chunk.layout();
    CHECK(chunk.offset(target) == gap + (gap == farthest ? 4 : 8));
    CHECK(word_at(chunk, 0) == (gap == farthest ? 0x3603ffe0 : 0x37000040));
    CHECK(chunk.pieces()[PieceId(0)].fixups.empty());
  }
}

TEST_CASE("a branch that grows pushes another out of reach, over and over") {
  // Each branch just reaches, and has the next one between itself and its target. The last one is too far.
  constexpr unsigned count = 40;
  constexpr uint32_t half = 0x4000;
  Chunk chunk = code_chunk(relaxing);
  const LabelId first = chunk.new_labels(count);
  for (unsigned index = 0; index <= count + 1; ++index) {
    if (index >= 2) chunk.bind(LabelId(first.index + index - 2));
    if (index < count) emit_branch(chunk, LabelId(first.index + index));
    chunk.add_zeros(index == count ? 2 * half : half - 4 - 4 * (index % 2));
  }
  chunk.layout();
  CHECK(code_of(chunk).size() == count * 8 + (count + 1) * (half - 4) - 4 * (count / 2 + 1) + 2 * half);
}

TEST_CASE("padding and label differences follow the layout") {
  Chunk chunk = code_chunk(relaxing);
  const LabelId start = chunk.here();
  const LabelId aligned = chunk.new_label();
  emit_branch(chunk, aligned);
  chunk.align(32);
  chunk.bind(aligned);
  const PieceId table = chunk.open(Section::read_only());
  chunk.add_value(Operand::label(aligned).minus(start), DataField{.size = 1, .shift = 2});
  chunk.layout();
  CHECK(chunk.offset(aligned) == 32);
  CHECK(word_at(chunk, 0) == 0x36000100);
  CHECK(chunk.pieces()[table].bytes == Bytes{8});
}

TEST_CASE("literal pools stay within reach, and out of what is kept together") {
  constexpr uint32_t reach = 1000;
  const arm::Machine thumb(arm::Mode::Thumb);
  Chunk chunk = code_chunk(thumb);
  struct Load {
    LabelId start, end, literal;
  };
  std::vector<Load> loads;
  for (int value = 0; value < 2000; ++value) {
    const LabelId literal = chunk.literal(Operand::immediate(value), 4, reach);
    chunk.keep_together(8);
    const LabelId start = chunk.here();
    chunk.emit(thumb.jump_row, {Operand::label(start)});
    chunk.emit(thumb.jump_row, {Operand::label(start)});
    loads.push_back({start, chunk.here(), literal});
  }
  chunk.layout();
  for (uint32_t value = 0; value < loads.size(); ++value) {
    const auto [start, end, literal] = loads[value];
    REQUIRE(chunk.offset(literal) - chunk.offset(start) <= reach);
    REQUIRE(chunk.offset(end) - chunk.offset(start) == 4);
    REQUIRE(word_at(chunk, chunk.offset(literal)) == value);
  }
}

}  // namespace
}  // namespace prism::assembler
