// SSE2 has an instruction for most operations on most lanes. A short sequence stands in for many of the others, and
// what is left is done lane by lane in shared code.
#include "backends/x86/legalize_vectors.h"

#include <array>

#include "assembler/x86/operands.h"
#include "backends/x86/intrinsics.h"
#include "middle/ir/vector.h"

namespace prism::x86 {
namespace {

using enum ir::Opcode;
using ir::Lane;
using ir::Predicate;
using ir::Type;
using ir::ValueId;

/// An intrinsic by its name, which is looked up when the compiler is built.
struct Name {
  static constexpr uint8_t none = UINT8_MAX;

  constexpr Name() = default;
  consteval Name(const char* name) : number(intrinsic_number(name)) {}  // NOLINT(google-explicit-constructor)
  explicit operator bool() const { return number != none; }

  uint8_t number = none;
};

struct ByLane {
  Name names[ir::lane_kind_count];
  constexpr Name operator[](Lane lane) const { return names[static_cast<unsigned>(lane)]; }
};

constexpr ByLane sums{{"mm_add_epi8", "mm_add_epi16", "mm_add_epi32", "mm_add_epi64", "mm_add_ps", "mm_add_pd"}};
constexpr ByLane differences{{"mm_sub_epi8", "mm_sub_epi16", "mm_sub_epi32", "mm_sub_epi64", "mm_sub_ps", "mm_sub_pd"}};
constexpr ByLane products{{{}, "mm_mullo_epi16", {}, {}, "mm_mul_ps", "mm_mul_pd"}};
constexpr ByLane quotients{{{}, {}, {}, {}, "mm_div_ps", "mm_div_pd"}};
constexpr ByLane left_shifts{{{}, "mm_slli_epi16", "mm_slli_epi32", "mm_slli_epi64"}};
constexpr ByLane unsigned_shifts{{{}, "mm_srli_epi16", "mm_srli_epi32", "mm_srli_epi64"}};
constexpr ByLane signed_shifts{{{}, "mm_srai_epi16", "mm_srai_epi32"}};
constexpr ByLane equalities{{"mm_cmpeq_epi8", "mm_cmpeq_epi16", "mm_cmpeq_epi32", {}, "mm_cmp_ps", "mm_cmp_pd"}};
constexpr ByLane orders{{"mm_cmpgt_epi8", "mm_cmpgt_epi16", "mm_cmpgt_epi32"}};
constexpr ByLane low_interleavings{{"mm_unpacklo_epi8", "mm_unpacklo_epi16", "mm_unpacklo_epi32", "mm_unpacklo_epi64"}};
constexpr ByLane high_interleavings{
    {"mm_unpackhi_epi8", "mm_unpackhi_epi16", "mm_unpackhi_epi32", "mm_unpackhi_epi64"}};

/// The immediate of `pshufd` and its like.
constexpr int order(unsigned first, unsigned second, unsigned third, unsigned fourth) {
  return static_cast<int>(first % 4 | second % 4 << 2 | third % 4 << 4 | fourth % 4 << 6);
}

class VectorLegalizer {
 public:
  VectorLegalizer(ir::Builder& builder, ValueId value)
      : builder_(builder),
        value_(value),
        instruction_(builder.function()[value]),
        lane_(lane_of(instruction_)),
        left_(instruction_.operands[0]),
        right_(instruction_.operands[1]) {}

  ValueId run() {
    switch (instruction_.opcode) {
      case VectorAdd: return apply(sums[lane_], left_, right_);
      case VectorSubtract: return apply(differences[lane_], left_, right_);
      case VectorMultiply: return multiply();
      case VectorDivide: return apply(quotients[lane_], left_, right_);
      case VectorAnd: return apply("mm_and_si128", left_, right_);
      case VectorOr: return apply("mm_or_si128", left_, right_);
      case VectorXor: return apply("mm_xor_si128", left_, right_);
      case VectorShiftLeft: return shift(left_shifts);
      case VectorShiftRightUnsigned: return shift(unsigned_shifts);
      case VectorShiftRightSigned: return shift_signed();
      case VectorCompare:
        return is_float(lane_) ? compare_floats() : compare(lane_predicate_of(instruction_), left_, right_);
      case VectorSplat: return splat();
      case VectorShuffle: return shuffle(builder_.function().constant_bits(instruction_.operands[2]));
      default:
        return lane_ == Lane::I8 || (lane_ == Lane::I64 && builder_.function().word_type() != Type::I64) ? ValueId()
                                                                                                         : value_;
    }
  }

 private:
  ValueId number(int64_t value) { return builder_.constant(Type::I32, value); }
  ValueId filled(Lane lane, uint64_t bits) {
    return builder_.function().constant_from_bits(Type::V128, splat_bits(lane, bits));
  }
  ValueId apply(Name name, ValueId first, ValueId second, int immediate = 0) {
    return name ? builder_.add({Intrinsic, Type::V128, 0, name.number, {first, second, number(immediate)}}) : ValueId();
  }
  ValueId apply(Name name, ValueId vector, int immediate) { return apply(name, vector, number(immediate)); }
  ValueId keep(ValueId vector, ValueId mask) { return apply("mm_and_si128", vector, mask); }
  ValueId either(ValueId one, ValueId other) { return apply("mm_or_si128", one, other); }
  ValueId flip(ValueId vector, ValueId mask) { return apply("mm_xor_si128", vector, mask); }
  ValueId invert(ValueId vector) { return vector ? flip(vector, filled(Lane::I64, UINT64_MAX)) : vector; }

  /// Lanes of 8 and 32 bits are multiplied in wider ones: the even lanes, and then the odd.
  ValueId multiply() {
    if (products[lane_]) return apply(products[lane_], left_, right_);
    const Name times = lane_ == Lane::I8 ? products[Lane::I16] : Name("mm_mul_epu32");
    const Lane wide = lane_ == Lane::I8 ? Lane::I16 : Lane::I64;
    const int bits = lane_ == Lane::I8 ? 8 : 32;
    const ValueId left_high = apply(unsigned_shifts[wide], left_, bits);
    const ValueId right_high = apply(unsigned_shifts[wide], right_, bits);
    const ValueId low = apply(times, left_, right_);
    if (lane_ == Lane::I64) {
      const ValueId first = apply(times, left_high, right_);
      const ValueId crossed = apply(sums[wide], first, apply(times, left_, right_high));
      return apply(sums[wide], low, apply(left_shifts[wide], crossed, bits));
    }
    const ValueId odd = apply(left_shifts[wide], apply(times, left_high, right_high), bits);
    return either(odd, keep(low, filled(wide, low_mask(bits))));
  }

  /// Bytes are shifted in pairs, and what crosses from one to the other is cleared.
  ValueId shift(const ByLane& shifts) {
    if (lane_ != Lane::I8) return apply(shifts[lane_], left_, right_);
    const ValueId shifted = apply(shifts[Lane::I16], left_, right_);
    return keep(shifted, shifted_bytes(0xff));
  }

  /// Every byte is `byte`, shifted as the instruction does but without the sign.
  ValueId shifted_bytes(unsigned byte) {
    const bool is_left = instruction_.is(VectorShiftLeft);
    if (const std::optional<int64_t> amount = builder_.function().as_constant(right_))
      return filled(Lane::I8, is_left ? byte << (*amount & 7) : byte >> (*amount & 7));
    const ValueId scalar = builder_.binary(is_left ? ShiftLeft : ShiftRightUnsigned, number(byte), right_);
    return builder_.add(lanewise(VectorSplat, Lane::I8, scalar));
  }

  /// With `s` where the sign bit has got to, `(x ^ s) - s` extends it.
  ValueId shift_signed() {
    if (signed_shifts[lane_]) return apply(signed_shifts[lane_], left_, right_);
    const ValueId sign = lane_ == Lane::I8 ? shifted_bytes(0x80)
                                           : apply(unsigned_shifts[lane_], filled(lane_, uint64_t{1} << 63), right_);
    return apply(differences[lane_], flip(shift(unsigned_shifts), sign), sign);
  }

  ValueId compare(Predicate predicate, ValueId left, ValueId right) {
    using enum Predicate;
    switch (predicate) {
      case Equal: {
        if (lane_ != Lane::I64) return apply(equalities[lane_], left, right);
        const ValueId halves = apply(equalities[Lane::I32], left, right);
        return keep(halves, apply("mm_shuffle_epi32", halves, order(1, 0, 3, 2)));
      }
      case Greater: return apply(orders[lane_], left, right);
      case Above: {
        if (!orders[lane_]) return {};
        const ValueId sign = filled(lane_, uint64_t{1} << (8 * size_of(lane_) - 1));
        left = flip(left, sign);
        return compare(Greater, left, flip(right, sign));
      }
      case Less:
      case Below: return compare(swapped(predicate), right, left);
      default: return invert(compare(inverse(predicate), left, right));
    }
  }

  ValueId compare_floats() {
    const auto ask = [&](Relation relation, bool is_swapped = false) {
      return apply(equalities[lane_], is_swapped ? right_ : left_, is_swapped ? left_ : right_,
                   static_cast<int>(relation));
    };
    using enum Predicate;
    const Predicate predicate = lane_predicate_of(instruction_);
    switch (predicate) {
      case FloatEqual: return ask(Relation::Equal);
      case FloatNotEqual: return ask(Relation::NotEqual);
      case FloatLess:
      case FloatGreater: return ask(Relation::Less, predicate == FloatGreater);
      case FloatLessEqual:
      case FloatGreaterEqual: return ask(Relation::LessEqual, predicate == FloatGreaterEqual);
      default: return {};
    }
  }

  ValueId splat() {
    const Lane first = size_of(lane_) < 4 ? Lane::I32 : lane_;
    ValueId vector = builder_.add(insertion(builder_.function().undefined(Type::V128), first, 0, left_));
    if (lane_ == Lane::I8) vector = apply(low_interleavings[Lane::I8], vector, vector);
    if (size_of(lane_) < 4) vector = apply("mm_shufflelo_epi16", vector, 0);
    return apply("mm_shuffle_epi32", vector, size_of(lane_) == 8 ? order(0, 1, 0, 1) : 0);
  }

  ValueId shuffle(Uint128 mask) {
    for (Lane lane : {Lane::I64, Lane::I32, Lane::I16, Lane::I8}) {
      if (!shuffles_lanes(mask, lane)) continue;
      if (const ValueId interleaved = interleave(mask, lane)) return interleaved;
    }
    if (shuffles_lanes(mask, Lane::I32)) return shuffle_words(mask);
    if (left_ != right_ || !shuffles_lanes(mask, Lane::I16)) return {};
    std::array<unsigned, 8> from{};
    for (unsigned index = 0; index < from.size(); ++index) {
      from[index] = shuffled_lane(mask, Lane::I16, index) % 8;
      if (from[index] / 4 != index / 4) return {};
    }
    const ValueId low = apply("mm_shufflelo_epi16", left_, order(from[0], from[1], from[2], from[3]));
    return apply("mm_shufflehi_epi16", low, order(from[4], from[5], from[6], from[7]));
  }

  /// Where the even lanes are one half of an operand, and the odd lanes the same half of an operand.
  ValueId interleave(Uint128 mask, Lane lane) {
    const unsigned count = lane_count(lane), even = shuffled_lane(mask, lane, 0), odd = shuffled_lane(mask, lane, 1);
    if (even % (count / 2) != 0 || even % count != odd % count) return {};
    for (unsigned index = 2; index < count; ++index) {
      if (shuffled_lane(mask, lane, index) != (index % 2 ? odd : even) + index / 2) return {};
    }
    return apply((even % count == 0 ? low_interleavings : high_interleavings)[lane],
                 instruction_.operands[even / count], instruction_.operands[odd / count]);
  }

  /// `shufps` takes its low lanes from one vector and its high lanes from another. A pair that comes from two vectors
  /// is first gathered in lanes 0 and 2 of one.
  ValueId shuffle_words(Uint128 mask) {
    std::array<ValueId, 4> sources;
    std::array<unsigned, 4> from{};
    for (unsigned index = 0; index < from.size(); ++index) {
      from[index] = shuffled_lane(mask, Lane::I32, index);
      sources[index] = instruction_.operands[from[index] / 4];
    }
    if (left_ == right_) return apply("mm_shuffle_epi32", left_, order(from[0], from[1], from[2], from[3]));
    for (unsigned pair : {0, 2}) {
      if (sources[pair] == sources[pair + 1]) continue;
      sources[pair] = apply("mm_shuffle_ps", sources[pair], sources[pair + 1], order(from[pair], 0, from[pair + 1], 0));
      from[pair] = 0;
      from[pair + 1] = 2;
    }
    return apply("mm_shuffle_ps", sources[0], sources[2], order(from[0], from[1], from[2], from[3]));
  }

  ir::Builder& builder_;
  const ValueId value_;
  const ir::Instruction instruction_;
  const Lane lane_;
  const ValueId left_, right_;
};

}  // namespace

ValueId legalize_vector(ir::Builder& builder, ValueId value) { return VectorLegalizer(builder, value).run(); }

}  // namespace prism::x86
