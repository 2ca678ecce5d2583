// Where each convention puts arguments and results, for the cases that its standard spells out. The generated tests in
// harness/abi compare many more with gcc.
#include <doctest/doctest.h>

#include <algorithm>
#include <deque>
#include <string>
#include <vector>

#include "assembler/aarch64/instructions.h"
#include "assembler/arm/instructions.h"
#include "assembler/mips/instructions.h"
#include "assembler/powerpc/instructions.h"
#include "assembler/x86/instructions.h"
#include "backends/aarch64/abi.h"
#include "backends/arm/abi.h"
#include "backends/arm/facts.h"
#include "backends/mips/abi.h"
#include "backends/mips/facts.h"
#include "backends/powerpc/abi.h"
#include "backends/powerpc/facts.h"
#include "backends/x86/abi.h"
#include "backends/x86/facts.h"
#include "support/text.h"

namespace prism::codegen {
namespace {

using ir::Shape;
using ir::ShapeKind;
using ir::Type;

constexpr Shape scalar(Type type, uint32_t size) {
  return {.scalar = type, .is_signed = true, .alignment = size, .size = size};
}

constexpr Shape none{}, i8 = scalar(Type::I32, 1), i32 = scalar(Type::I32, 4), i64 = scalar(Type::I64, 8);
constexpr Shape i128 = scalar(Type::I128, 16), f32 = scalar(Type::F32, 4), f64 = scalar(Type::F64, 8);
constexpr Shape f80 = scalar(Type::F80, 16), f128 = scalar(Type::F128, 16), f64x2 = scalar(Type::DoubleDouble, 16);

/// Builds C types, and tells where a convention puts them: "rax <- rdi, xmm0 rsi, [8], &rdx" has a result, an argument
/// in one register, one in two, one at offset 8 on the stack, and one passed by reference.
class Calls {
 public:
  Calls(const CallingConvention& convention, const assembler::InstructionSet& set)
      : convention_(convention), set_(set) {}

  Shape record(const std::vector<Shape>& shapes, bool is_packed = false) {
    Shape whole{.kind = ShapeKind::Struct};
    std::vector<Shape::Member>& members = members_.emplace_back();
    for (const Shape& shape : shapes) {
      const uint32_t alignment = is_packed ? 1 : shape.alignment;
      const uint64_t offset = align_up(whole.size, alignment);
      members.push_back({.shape = &shapes_.emplace_back(shape), .bit_offset = 8 * offset, .alignment = alignment});
      whole.size = offset + shape.size;
      whole.alignment = std::max(whole.alignment, alignment);
    }
    whole.size = align_up(whole.size, whole.alignment);
    whole.members = members;
    return whole;
  }

  Shape repeated(const Shape& member, size_t count) { return record(std::vector(count, member)); }

  Shape complex(const Shape& part) {
    return {.kind = ShapeKind::Complex,
            .alignment = part.alignment,
            .size = 2 * part.size,
            .element = &shapes_.emplace_back(part),
            .count = 2};
  }

  std::string operator()(const Shape& result, const std::vector<Shape>& named,
                         const std::vector<Shape>& unnamed = {}) const {
    ir::Signature signature{.result = passing(result, ir::PassingRole::Result),
                            .named_count = static_cast<uint32_t>(named.size()),
                            .is_variadic = !unnamed.empty()};
    for (const auto* list : {&named, &unnamed}) {
      for (const Shape& shape : *list) signature.parameters.push_back(passing(shape, ir::PassingRole::Argument));
    }
    const Assignment assignment = convention_.assign(signature);
    std::string text = describe(assignment.result);
    const char* separator = text.empty() ? "" : " <- ";
    for (const Placement& argument : assignment.arguments)
      append(text, std::exchange(separator, ", "), describe(argument));
    return text;
  }

 private:
  ir::Passing passing(const Shape& shape, ir::PassingRole role) const {
    if (shape.kind != ShapeKind::Scalar) return convention_.classify(shape, role);
    return {ShapeKind::Scalar, shape.scalar, true, 0, shape.alignment, shape.alignment, shape.size};
  }

  std::string describe(const Placement& placement) const {
    std::string text = placement.is_by_reference ? "&" : "";
    const char* separator = "";
    for (const Piece& piece : placement.pieces) {
      const std::string place = piece.is_on_stack() ? concat('[', piece.stack_offset, ']')
                                                    : concat(set_.string(set_.registers[piece.reg].name));
      append(text, std::exchange(separator, " "), place);
    }
    return text;
  }

  const CallingConvention& convention_;
  const assembler::InstructionSet& set_;
  std::deque<Shape> shapes_;
  std::deque<std::vector<Shape::Member>> members_;
};

TEST_CASE("x86-64 classifies eightbytes, and gives a value all its registers or none") {
  const x86::Settings settings = x86::read_settings(x86::x86_64_facts, {});
  const x86::Amd64Convention convention(settings);
  Calls call(convention, x86::instruction_set);
  const Shape mixed = call.record({f32, f32, i32});
  CHECK(call(mixed, {mixed, call.record({f32, i32})}) == "xmm0 rax <- xmm0 rdi, rsi");
  CHECK(call(none, {i64, i64, i64, i64, i64, i128, i32}) == "rdi, rsi, rdx, rcx, r8, [0], r9");
  CHECK(call(call.repeated(i64, 3), {call.repeated(i64, 3), f80, i8}) == "&rdi <- [0], [32], rsi");
  CHECK(call(call.complex(f80), {call.record({i8, i32}, true), f128}) == "st0 st1 <- [0], xmm0");
}

TEST_CASE("i386 passes words on the stack, and returns every struct in memory") {
  const x86::Settings settings = x86::read_settings(x86::i686_facts, {});
  const x86::I386Convention convention(settings, true);
  Calls call(convention, x86::instruction_set);
  CHECK(call(i64, {i8, f64, i32}) == "rax rdx <- [0], [4], [12]");
  CHECK(call(call.record({i8}), {i32, f128}) == "&[0] <- [4], [16]");
  CHECK(call(call.complex(f32), {}) == "rax rdx");
}

TEST_CASE("AArch64 gives homogeneous aggregates a register a member") {
  const aarch64::Convention convention(true, true);
  Calls call(convention, aarch64::instruction_set);
  const Shape four = call.record({call.complex(f32), f32, f32});
  CHECK(call(four, {f64, four, four, f32}) == "v0 v1 v2 v3 <- v0, v1 v2 v3 v4, [0], [16]");
  CHECK(call(call.repeated(f32, 5), {call.repeated(f32, 5), i128, call.record({f32, f64})}) ==
        "&x8 <- &x0, x2 x3, x4 x5");
}

TEST_CASE("ARM fills gaps among the float registers, and splits an aggregate only while the stack is empty") {
  const arm::Settings hard_float = arm::read_settings({}), soft_float = arm::read_settings({"-mfloat-abi=soft"});
  const arm::Convention hard(arm::armhf_facts, hard_float), soft(arm::armhf_facts, soft_float);
  Calls call(hard, arm::instruction_set);
  const Shape four = call.repeated(f64, 4), words = call.repeated(i32, 4);
  CHECK(call(f64, {f32, f64, f32}) == "d0 <- s0, d1, s1");
  CHECK(call(none, {i32, words}) == "r0, r1 r2 r3 [0]");
  CHECK(call(none, {f32, four, four, f32, i32, words, i32}) == "s0, d1 d2 d3 d4, [0], [32], r0, [36], [52]");
  CHECK(call(f64, {i32}, {f64}) == "r0 r1 <- r0, r2 r3");
  CHECK(Calls(soft, arm::instruction_set)(four, {f32, i64}) == "&r0 <- r1, r2 r3");
}

TEST_CASE("o32 has float registers only for leading floats") {
  const mips::Convention convention(mips::mips_facts, false);
  Calls call(convention, mips::instruction_set);
  CHECK(call(f32, {f32, f64, f32}) == "f0 <- f12, f14, [16]");
  CHECK(call(i64, {i32, f64}) == "v0 v1 <- a0, a2 a3");
  CHECK(call(none, {f64}, {i32}) == "a0 a1, a2");
  CHECK(call(call.record({i8}), {f32, call.repeated(i32, 3)}) == "&a0 <- a1, a2 a3 [16]");
}

TEST_CASE("n64 gives each word an integer register or the float one of the same number") {
  const mips::Convention convention(mips::mips64el_facts, false);
  Calls call(convention, mips::instruction_set);
  CHECK(call(call.record({f32, f64}), {i32, call.record({f64, i64}), f128}) == "f0 f2 <- a0, f13 a2, f16 f17");
  CHECK(call(call.record({f128}), {f64}, {f64}) == "f0 f1 <- f12, a1");
}

TEST_CASE("ELFv2 keeps a doubleword for every argument") {
  const powerpc::ElfV2Convention convention(powerpc::powerpc64le_facts);
  Calls call(convention, powerpc::instruction_set);
  const Shape eight = call.repeated(f32, 8);
  CHECK(call(f64x2, {f64, i32, call.complex(f32), i32}) == "f1 f2 <- f1, r4, f2 f3, r7");
  CHECK(call(none, {eight, eight}) == "f1 f2 f3 f4 f5 f6 f7 f8, f9 f10 f11 f12 f13 r9 r10");
  CHECK(call(call.repeated(i64, 3), {call.repeated(i128, 4)}) == "&r3 <- r5 r6 r7 r8 r9 r10 [96]");
  CHECK(call(none, {i32}, {f64}) == "r3, r4");
}

TEST_CASE("32-bit PowerPC passes structs by reference, and pairs from an odd register") {
  const powerpc::Settings settings{};
  const powerpc::SystemVConvention convention(powerpc::powerpc_facts, settings, true);
  Calls call(convention, powerpc::instruction_set);
  CHECK(call(call.record({i32}), {i64, call.record({f64}), f64x2}) == "&r3 <- r5 r6, &r7, f1 f2");
  CHECK(call(i64, {i64, i64, i64, i32, i64, i32}) == "r3 r4 <- r3 r4, r5 r6, r7 r8, r9, [8], [16]");
}

}  // namespace
}  // namespace prism::codegen
