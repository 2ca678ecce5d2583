#include <doctest/doctest.h>

#include <string>

#include "backends/rulegen/rules.h"

namespace prism::rulegen {
namespace {

constexpr std::string_view table_text = R"(
family toy
register r0 "r0" encoding 0 dwarf 0
class gpr r0
kind gpr register gpr
plus "plus {d}, {a}, {b}" pseudo def d:gpr, use a b:gpr
)";

RuleSets read(std::string_view text) {
  RuleSets sets;
  parse_rules("toy.rules", text, sets);
  for (RuleSet& set : sets) expand_and_check(set);
  return sets;
}

/// The first complaint about the rules, or nothing.
std::string complaint(std::string_view text) {
  try {
    generate(read(text), tablegen::parse_table("toy.table", table_text), "Selector");
  } catch (const tablegen::TableError& error) {
    return error.message;
  }
  return "";
}

TEST_CASE("a commutative operation is tried both ways round, unless that adds nothing") {
  CHECK(read("(add (mul x y) z) => (plus x z)")[0].rules.size() == 2);
  CHECK(read("(add x y) => (plus x y)")[0].rules.size() == 1);
  CHECK(read("(add x (const c)) => (plus x c)")[0].rules.size() == 1);
  CHECK(read("(sub (neg x) y) => (plus x y)")[0].rules.size() == 1);
}

TEST_CASE("a fragment stands for its pattern") {
  const RuleSets named = read("fragment (twice a) = (shl a (const 1))\n(sub (twice x) y) => (plus x y)");
  CHECK(named[0].rules[0].pattern == read("(sub (shl x (const 1)) y) => (plus x y)")[0].rules[0].pattern);
}

TEST_CASE("loops, conditions and sets nest") {
  const RuleSets sets = read(
      "for op in add sub\n when {is_fast()}\n (@op x y) => (plus x y)\n end\nend\n"
      "set operand -> Operand\n x => x\nend\n");
  REQUIRE(sets.size() == 2);
  CHECK(sets[0].rules.size() == 2);
  CHECK(sets[0].rules[1].conditions == std::vector<std::string>{"is_fast()"});
  CHECK(sets[1].result_type == "Operand");
}

TEST_CASE("a shadowed rule is refused") {
  CHECK(complaint("(add x y) => (plus x y)\n(add:i32 x (const c)) => (plus x c)") ==
        "toy.rules:2: error: the rule at toy.rules:1 takes all that this one matches");
  CHECK(complaint("(add x y) if {f(x)} => (plus x y)\n(add:i32 x (const c)) => (plus x c)") == "");
  CHECK(complaint("(add x x) => (plus x x)\n(add x y) => (plus x y)") == "");
}

TEST_CASE("faulty rules are refused with their place") {
  CHECK(complaint("(add:i32 x:i64 y) => (plus x y)") == "toy.rules:1: error: 'x' cannot have its type");
  CHECK(complaint("(fadd:i32 x y) => (plus x y)") == "toy.rules:1: error: 'fadd' cannot have its type");
  CHECK(complaint("(cmp below x y) => x") == "toy.rules:1: error: 'below' is not a predicate");
  CHECK(complaint("(add x) => x") == "toy.rules:1: error: 'add' takes 2 operands");
  CHECK(complaint("(add x y) => (minus x y)") == "toy.rules:1: error: no row is called 'minus'");
  CHECK(complaint("(add (load* a) y) => y") == "toy.rules:1: error: only a pure operation can be computed twice");
}

}  // namespace
}  // namespace prism::rulegen
