// The target's floating numbers as the host's. binary128 holds every number of the other formats, or all but the
// faintest bits of a double-double, so it stands in for each long double, and results are rounded to the target's.
#pragma once

#include <string>

#include "support/exact_float.h"

namespace prism::interpreter {

// An alias declaration would lose the attribute.
typedef float Quad __attribute__((mode(TF)));                  // NOLINT(modernize-use-using)
typedef _Complex float ComplexQuad __attribute__((mode(TC)));  // NOLINT(modernize-use-using)

inline Quad to_quad(const ExactFloat& number) { return std::bit_cast<Quad>(number.convert(FloatFormat::Quad).bits); }
inline ExactFloat from_quad(Quad number, FloatFormat format) {
  return ExactFloat{FloatFormat::Quad, std::bit_cast<Uint128>(number)}.convert(format);
}

ExactFloat square_root(const ExactFloat& number);

/// As `strtod` does, errno included. `length` is set to the number of characters that were read.
ExactFloat parse_real(FloatFormat format, const std::string& text, size_t& length);

}  // namespace prism::interpreter
