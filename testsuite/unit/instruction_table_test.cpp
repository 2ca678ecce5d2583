#include <doctest/doctest.h>

#include "assembler/tablegen/table.h"
#include "support/text.h"

namespace prism::tablegen {
namespace {

constexpr std::string_view declarations = R"(
family toy
unit 2
for n in 0..3
  register s@n "%s@n" encoding @n dwarf @(64 + 2 * n)
end
register d1 covers s2 s3
class single s0..s3
kind single register single
kind small immediate = Signed{4}
)";

Table table_with(std::string_view rows) { return parse_table("toy", concat(declarations, rows)); }

std::string error_for(std::string_view rows) {
  try {
    table_with(rows);
  } catch (const TableError& error) {
    return error.message;
  }
  return "no error";
}

TEST_CASE("a table's loops stamp out registers") {
  const Table table = table_with("");
  REQUIRE(table.registers.size() == 5);
  CHECK(table.registers[3].spellings == std::vector<std::string>{"%s3"});
  CHECK(table.registers[3].dwarf == 70);
  CHECK(table.registers[4].units == std::vector<unsigned>{2, 3});
  CHECK(table.register_unit_count == 4);
}

TEST_CASE("rows for assembly text alone do not move the others") {
  const Table table = table_with(R"(
    _   "dec {d}"       0:10 d:2 i:4  def d:single, use i:small, let i = -1
    inc "inc {d}"       0:10 d:2 i:4  def d:single, use i:small
    _   "nop (?{i}?) "  0:12 i:4      use i:small)");
  REQUIRE(table.rows.size() == 3);
  CHECK(table.find_row("inc") == table.rows.data());
  CHECK(table.rows[1].computed.at(0).code == "-1");
  // Text could not give the second operand of `inc`.
  CHECK((table.rows[0].properties & assembler::Property::Unparsed) != 0);
  CHECK((table.rows[1].properties & assembler::Property::Unparsed) == 0);
}

TEST_CASE("a row's pattern becomes fixed bits and fields") {
  const Table table = table_with(R"(
    for op code extra in (add 1 commutes) (sub 2 -)
      @op_imm "@op {d}, {i}"  1_0 @(code:3) i[3] 0x3:4 d:2 0 i[2:0]  def d=n:single, use n:single i:small, @extra
    end)");
  const Row& row = *table.find_row("sub_imm");
  REQUIRE(row.words.size() == 1);
  CHECK(row.words[0].bits == 0b10'010'0'0011'00'0'000);
  const assembler::FieldInfo& sign = row.words[0].fields[0];
  CHECK(std::tuple(sign.operand, sign.from, sign.width, sign.to) == std::tuple(2, 3, 1, 10));
  CHECK(row.operands[0].tied_to == 1);
  CHECK(row.operands[1].tied_to == 0);
  CHECK(row.properties == 0);
  CHECK(table.find_row("add_imm")->properties == assembler::Property::Commutes);
}

TEST_CASE("faults in a table are reported with their line") {
  CHECK(error_for("a \"a\" 0:15") == "toy:11: error: the pattern of 'a' has 15 bits");
  CHECK(error_for("a \"a\" 4:2 0:14") == "toy:11: error: 4 does not fit in 2 bits");
  CHECK(error_for("a \"a {x}\" 0:16") == "toy:11: error: 'a' has no operand 'x'");
  CHECK(error_for("a \"a\" 0:16 def i:small") == "toy:11: error: 'i' is no register");
  CHECK(error_for("a \"a\" 0:16 else a") == "toy:11: error: the fallbacks form a circle");
  CHECK(error_for("a \"a\" 0:16\na \"b\" 1:16") == "toy:12: error: the row 'a' is declared twice");
  CHECK(error_for("for n in 1 2") == "toy:11: error: 'for' has no 'end'");
}

}  // namespace
}  // namespace prism::tablegen
