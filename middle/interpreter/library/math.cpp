// <math.h>, <complex.h>, and libgcc's helpers for complex numbers and powers. The host's library computes; a function's
// C++ type says how its arguments and its result are converted.
#include <cerrno>
#include <tuple>
#include <type_traits>

#include "middle/interpreter/library/call.h"
#include "middle/interpreter/library/reals.h"

namespace prism::interpreter {

// The host's headers declare the complex functions only for C, and those of binary128 only for some compilers.
namespace of_float {
using Real = float;
using Complex = _Complex float;
#define MATH(result, name, ...) extern "C" result name##f(__VA_ARGS__) noexcept;
#include "middle/interpreter/library/math.def"
}  // namespace of_float

namespace of_double {
using Real = double;
using Complex = _Complex double;
#define MATH(result, name, ...) extern "C" result name(__VA_ARGS__) noexcept;
#include "middle/interpreter/library/math.def"  // NOLINT(readability-duplicate-include)
}  // namespace of_double

namespace of_quad {
using Real = Quad;
using Complex = ComplexQuad;
#define MATH(result, name, ...) extern "C" result name##f128(__VA_ARGS__) noexcept;
#include "middle/interpreter/library/math.def"  // NOLINT(readability-duplicate-include)
}  // namespace of_quad

namespace {

template <class Number>
constexpr bool is_real = std::same_as<Number, float> || std::same_as<Number, double> || std::same_as<Number, Quad>;

/// Carries numbers between one call and the host.
class Converter {
 public:
  explicit Converter(Call& call) : call_(call), wide_(call.target.long_double_format) {
    if (call.name.ends_with("f128")) wide_ = FloatFormat::Quad;
    if (is_float(call.argument(0).type)) wide_ = float_format(call.argument(0).type);
  }

  /// The next argument. For a pointer, a variable that `give_back` will store through it.
  template <class Parameter>
  auto take() {
    if constexpr (std::is_pointer_v<Parameter>) {
      return Output<std::remove_pointer_t<Parameter>>{call_.pointer(next_++)};
    } else if constexpr (std::is_integral_v<Parameter>) {
      return static_cast<Parameter>(call_.number(next_++));
    } else if constexpr (is_real<Parameter>) {
      return from_bits<Parameter>(call_.argument(next_++).value.bits);
    } else {
      return take_complex<Parameter>();
    }
  }

  template <class Number>
  struct Output {
    Pointer address;
    Number number{};
    operator Number*() { return &number; }  // NOLINT(google-explicit-constructor)
  };

  void give_back(const auto&) {}
  template <class Number>
  void give_back(const Output<Number>& output) {
    call_.memory.store(output.address, type_of<Number>(), give(output.number));
  }

  template <class Number>
  Value give(Number number) {
    if constexpr (std::is_integral_v<Number>) {
      return number;
    } else if constexpr (std::same_as<Number, Quad>) {
      return from_quad(number, wide_).bits;
    } else if constexpr (is_real<Number>) {
      return std::bit_cast<std::conditional_t<sizeof number == 4, uint32_t, uint64_t>>(number);
    } else {
      using Part = decltype(+__real__ number);
      const Value real = give(__real__ number), imaginary = give(__imag__ number);
      if (!call_.result_address) return call_.pair(real, imaginary, sizeof(Part));
      call_.memory.store(*call_.result_address, type_of<Part>(), real);
      call_.memory.store(*call_.result_address + size_of<Part>(), type_of<Part>(), imaginary);
      return {};
    }
  }

 private:
  template <class Number>
  ir::Type type_of() const {
    if (std::is_integral_v<Number>) return ir::Type::I32;
    return sizeof(Number) == 4 ? ir::Type::F32 : sizeof(Number) == 8 ? ir::Type::F64 : ir::float_type(wide_);
  }
  template <class Real>
  unsigned size_of() const {
    return type_of<Real>() == ir::Type::F80 ? call_.target.long_double_size : sizeof(Real);
  }

  template <class Real>
  Real from_bits(Uint128 bits) const {
    if constexpr (std::same_as<Real, Quad>) {
      return to_quad({wide_, bits});
    } else {
      return std::bit_cast<Real>(static_cast<std::conditional_t<sizeof(Real) == 4, uint32_t, uint64_t>>(bits));
    }
  }

  /// An argument of `size` bytes comes in memory, unless another compiler has cut it into pieces for registers.
  Pointer take_object(uint64_t size) {
    const ir::Type type = call_.argument(next_).type;
    if (type == ir::Type::Ptr) return call_.pointer(next_++);
    const Pointer pieces = call_.unnamed(next_).position();
    next_ += size / ir::size_of(type, call_.word_size());
    return pieces;
  }

  template <class Complex>
  Complex take_complex() {
    Complex number{};
    using Part = decltype(+__real__ number);
    const bool is_in_parts = call_.argument(next_).type == type_of<Part>();
    const Pointer address = is_in_parts ? Pointer() : take_object(2 * size_of<Part>());
    const auto part = [&](uint64_t offset) {
      return is_in_parts ? take<Part>()
                         : from_bits<Part>(call_.checked(call_.memory.load(address + offset, type_of<Part>())).bits);
    };
    __real__ number = part(0);
    __imag__ number = part(size_of<Part>());
    return number;
  }

  Call& call_;
  FloatFormat wide_;  ///< What a Quad stands for.
  size_t next_ = 0;
};

template <class Result, class... Parameters>
[[gnu::noinline]] Value invoke(Call& call, Result (*function)(Parameters...) noexcept) {
  Converter converter(call);
  std::tuple<decltype(converter.take<Parameters>())...> arguments{converter.take<Parameters>()...};
  Value result;
  errno = 0;
  if constexpr (std::is_void_v<Result>) {
    std::apply(function, arguments);
  } else {
    result = converter.give(std::apply(function, arguments));
  }
  if (errno != 0) call.library.set_errno(errno);
  std::apply([&](const auto&... each) { (converter.give_back(each), ...); }, arguments);
  return result;
}

template <auto Function>
Value run(Call& call) {
  return invoke(call, Function);
}

template <auto OfDouble, auto OfQuad>
Value run_long(Call& call) {
  const bool is_double = call.target.long_double_format == FloatFormat::Double;
  return is_double ? invoke(call, OfDouble) : invoke(call, OfQuad);
}

template <class Complex, bool Divides, class Real = decltype(+__real__ Complex())>
Complex combine(Real a, Real b, Real c, Real d) noexcept {
  Complex left{}, right{};
  __real__ left = a, __imag__ left = b, __real__ right = c, __imag__ right = d;
  return Divides ? left / right : left * right;
}

template <class Real>
Real integer_power(Real base, int exponent) noexcept {
  unsigned rest = exponent < 0 ? -static_cast<unsigned>(exponent) : exponent;
  Real power = rest % 2 != 0 ? base : 1;
  while (rest >>= 1) {
    base *= base;
    if (rest % 2 != 0) power *= base;
  }
  return exponent < 0 ? 1 / power : power;
}

// These depend on the format itself, which is that of the first argument.

struct Precision {
  int bits, least_exponent;  ///< Of a normal number.
};
constexpr Precision precisions[] = {{24, -126}, {53, -1022}, {64, -16382}, {113, -16382}, {106, -969}};

ExactFloat real_argument(const Call& call, size_t index) {
  const Argument& argument = call.argument(index);
  if (!is_float(argument.type)) fail("'", call.name, "' is not given a floating number");
  return {float_format(argument.type), argument.value.bits};
}

Value next_after(Call& call) {
  const ExactFloat start = real_argument(call, 0);
  const Quad from = to_quad(start), to = to_quad(real_argument(call, 1));
  if (!(from < to || from > to)) return from_quad(from == to ? to : from + to, start.format).bits;
  const auto [bits, least_exponent] = precisions[static_cast<size_t>(start.format)];
  if (start.is_infinite()) {
    const Quad largest = of_quad::ldexpf128(2 - of_quad::ldexpf128(1, 1 - bits), 1 - least_exponent);
    return from_quad(of_quad::copysignf128(largest, from), start.format).bits;
  }
  // Below a power of two, the steps are half as wide.
  int exponent = start.is_zero() ? least_exponent : of_quad::ilogbf128(from);
  if ((from > 0) == (to < from) && of_quad::fabsf128(from) == of_quad::ldexpf128(1, exponent)) --exponent;
  const Quad step = of_quad::ldexpf128(from < to ? 1 : -1, std::max(exponent, least_exponent) + 1 - bits);
  return from_quad(from + step == 0 ? of_quad::copysignf128(0, from) : from + step, start.format).bits;
}

/// All libraries number the classes alike.
Value classify(Call& call) {
  const ExactFloat number = real_argument(call, 0);
  if (number.is_nan() || number.is_infinite() || number.is_zero())
    return number.is_nan() ? 0 : number.is_infinite() ? 1 : 2;
  return of_quad::ilogbf128(to_quad(number)) < precisions[static_cast<size_t>(number.format)].least_exponent ? 3 : 4;
}

Value make_nan(Call& call, FloatFormat format) {
  const uint64_t payload = std::strtoull(std::string(call.string(0)).c_str(), nullptr, 0);
  const bool quiet_bit = !call.target.quiet_nan_bit_is_clear;
  return ExactFloat::nan(format, quiet_bit, payload != 0 || quiet_bit ? payload : ~Uint128{0}).bits;
}

constexpr LibraryEntry entries[] = {
#define MATH(result, name, ...)                                                                    \
  {#name "f " #name "f32", run<of_float::name##f>}, {#name " " #name "f64", run<of_double::name>}, \
      {#name "l", run_long<of_double::name, of_quad::name##f128>}, {#name "f128", run<of_quad::name##f128>},
#include "middle/interpreter/library/math.def"  // NOLINT(readability-duplicate-include)

    {"nextafter nextafterf nextafterl nexttoward nexttowardf nexttowardl", next_after},
    {"__fpclassify __fpclassifyd __fpclassifyf __fpclassifyl", classify},
    {"isnan isnanf isnanl __isnan __isnanf __isnanl",
     [](Call& call) -> Value { return real_argument(call, 0).is_nan(); }},
    {"isinf isinff isinfl __isinf __isinff __isinfl",
     [](Call& call) -> Value {
       const ExactFloat number = real_argument(call, 0);
       return !number.is_infinite() ? 0 : number.is_negative() ? -1 : 1;
     }},
    {"finite finitef finitel __finite __finitef __finitel",
     [](Call& call) -> Value { return classify(call).bits > 1; }},
    {"__signbit __signbitf __signbitl", [](Call& call) -> Value { return real_argument(call, 0).is_negative(); }},
    {"nanf", [](Call& call) { return make_nan(call, FloatFormat::Single); }},
    {"nan", [](Call& call) { return make_nan(call, FloatFormat::Double); }},
    {"nanl", [](Call& call) { return make_nan(call, call.target.long_double_format); }},

    {"__mulsc3", run<combine<of_float::Complex, false>>},
    {"__muldc3", run<combine<of_double::Complex, false>>},
    {"__mulxc3 __multc3 __mulkc3", run<combine<ComplexQuad, false>>},
    {"__divsc3", run<combine<of_float::Complex, true>>},
    {"__divdc3", run<combine<of_double::Complex, true>>},
    {"__divxc3 __divtc3 __divkc3", run<combine<ComplexQuad, true>>},
    {"__powisf2", run<integer_power<float>>},
    {"__powidf2", run<integer_power<double>>},
    {"__powixf2 __powitf2", run<integer_power<Quad>>},
};

}  // namespace

ExactFloat square_root(const ExactFloat& number) {
  return from_quad(of_quad::sqrtf128(to_quad(number)), number.format);
}

std::span<const LibraryEntry> math_functions() { return entries; }

}  // namespace prism::interpreter
