#include "frontend/preprocessor/predefined_macros.h"

#include "support/text.h"

namespace prism::frontend {
namespace {

struct IntegerType {
  std::string_view signed_name;
  std::string_view unsigned_name;
  unsigned bits;
  std::string_view suffix;

  std::string_view name(bool is_unsigned) const { return is_unsigned ? unsigned_name : signed_name; }
  /// Types below `int` are promoted to it, and so their constants take no suffix.
  std::string full_suffix(bool is_unsigned) const { return concat(is_unsigned && bits >= 32 ? "U" : "", suffix); }
  std::string maximum(bool is_unsigned) const {
    return concat(is_unsigned ? "0xf" : "0x7", std::string(bits / 4 - 1, 'f'), full_suffix(is_unsigned));
  }
};

constexpr IntegerType char_type{"signed char", "unsigned char", 8, ""};
constexpr IntegerType short_type{"short int", "short unsigned int", 16, ""};
constexpr IntegerType int_type{"int", "unsigned int", 32, ""};
constexpr IntegerType long_long_type{"long long int", "long long unsigned int", 64, "LL"};

/// The characteristics that <float.h> names. Values have enough digits to be exact in every format.
struct FloatModel {
  int mantissa_digits, digits, decimal_digits, min_exponent, min_10_exponent, max_exponent, max_10_exponent;
  std::string_view max, min, epsilon, denormal_min;
  std::string_view normal_max = max;
};

constexpr FloatModel float_model(FloatFormat format) {
  switch (format) {
    case FloatFormat::Single:
      return {24,
              6,
              9,
              -125,
              -37,
              128,
              38,
              "3.40282346638528859811704183484516925e+38",
              "1.17549435082228750796873653722224568e-38",
              "1.19209289550781250000000000000000000e-7",
              "1.40129846432481707092372958328991613e-45"};
    case FloatFormat::Double:
      return {53,
              15,
              17,
              -1021,
              -307,
              1024,
              308,
              "1.79769313486231570814527423731704357e+308",
              "2.22507385850720138309023271733240406e-308",
              "2.22044604925031308084726333618164062e-16",
              "4.94065645841246544176568792868221372e-324"};
    case FloatFormat::X87:
      return {64,
              18,
              21,
              -16381,
              -4931,
              16384,
              4932,
              "1.18973149535723176502126385303097021e+4932",
              "3.36210314311209350626267781732175260e-4932",
              "1.08420217248550443400745280086994171e-19",
              "3.64519953188247460252840593361941982e-4951"};
    case FloatFormat::Quad:
      return {113,
              33,
              36,
              -16381,
              -4931,
              16384,
              4932,
              "1.18973149535723176508575932662800702e+4932",
              "3.36210314311209350626267781732175260e-4932",
              "1.92592994438723585305597794258492732e-34",
              "6.47517511943802511092443895822764655e-4966"};
    case FloatFormat::DoubleDouble: break;
  }
  return {106,
          31,
          33,
          -968,
          -291,
          1024,
          308,
          "1.79769313486231580793728971405301199e+308",
          "2.00416836000897277799610805135016205e-292",
          "4.94065645841246544176568792868221372e-324",
          "4.94065645841246544176568792868221372e-324",
          "8.98846567431157953864652595394501288e+307"};
}

std::string_view standard_version(Standard standard) {
  constexpr std::string_view versions[] = {"", "199409L", "199901L", "201112L", "201710L", "202311L"};
  return versions[static_cast<size_t>(standard)];
}

/// Removes the text before the first `separator`, and the separator, and gives that text.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

class MacroWriter {
 public:
  MacroWriter(const PreprocessorOptions& options, const LanguageOptions& language, const TargetFacts& facts)
      : options_(options),
        language_(language),
        facts_(facts),
        long_type_{"long int", "long unsigned int", facts.pointer_size * 8u, "L"} {}

  std::string write() {
    define_standard();
    if (!options_.predefine_target_macros) return std::move(text_);
    define_identity();
    define_modes();
    define_layout();
    define_basic_integers();
    define_library_integers();
    define_floats();
    define_atomics();
    define_words(with_language(options_.target_macros));
    return std::move(text_);
  }

 private:
  template <class... Parts>
  void define(const Parts&... parts) {
    append(text_, "#define ", parts..., '\n');
  }

  void define_words(std::string_view words) {
    while (!words.empty()) {
      std::string_view value = take_until(words, ' ');
      const bool has_value = value.find('=') != std::string_view::npos;
      const std::string_view name = take_until(value, '=');
      if (name.empty() || (name[0] != '_' && !language_.gnu_extensions)) continue;
      define(name, ' ', has_value ? value : "1");
    }
  }

  /// In the name of a target's macro, `?` stands for the language of the input.
  std::string with_language(std::string words) const {
    const bool is_assembly = options_.input == PreprocessorOptions::Input::Assembly;
    for (size_t mark = 0; (mark = words.find('?', mark)) != std::string::npos;)
      words.replace(mark, 1, is_assembly ? "ASSEMBLY" : "C");
    return words;
  }

  void define_standard() {
    define("__STDC__ 1");
    define("__STDC_HOSTED__ ", language_.hosted ? 1 : 0);
    if (options_.input == PreprocessorOptions::Input::Assembly) return define("__ASSEMBLER__ 1");
    if (language_.at_least(Standard::C94)) define("__STDC_VERSION__ ", standard_version(language_.standard));
    if (language_.at_least(language_.gnu_extensions ? Standard::C99 : Standard::C11)) {
      define_words("__STDC_UTF_16__ __STDC_UTF_32__");
    }
    define_words("__STDC_EMBED_NOT_FOUND__=0 __STDC_EMBED_FOUND__=1 __STDC_EMBED_EMPTY__=2");
  }

  void define_identity() {
    define_words("__prismcc__ __ELF__ __USER_LABEL_PREFIX__= __PRAGMA_REDEFINE_EXTNAME __GXX_ABI_VERSION=1017");
    define("__GNUC_EXECUTION_CHARSET_NAME \"UTF-8\"");
    define("__GNUC_WIDE_EXECUTION_CHARSET_NAME \"UTF-", 8 * facts_.wide_char_size(),
           facts_.is_big_endian() ? "BE" : "LE", '"');
    std::string_view version = options_.gnu_version;
    define("__VERSION__ \"", version, '"');
    if (version == "0") return;
    for (const std::string_view name : {"__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"}) {
      const std::string_view part = take_until(version, '.');
      define(name, ' ', part.empty() ? "0" : part);
    }
  }

  void define_modes() {
    define_words(language_.gnu89_inline ? "__GNUC_GNU_INLINE__" : "__GNUC_STDC_INLINE__");
    define_words(language_.optimize ? "__OPTIMIZE__" : "__NO_INLINE__");
    if (language_.optimize_size) define_words("__OPTIMIZE_SIZE__");
    if (!language_.gnu_extensions) define_words("__STRICT_ANSI__");
    if (!language_.math_errno) define_words("__NO_MATH_ERRNO__");
    if (language_.fast_math) define_words("__FAST_MATH__");
    define("__FINITE_MATH_ONLY__ ", language_.fast_math ? 1 : 0);
    const bool conforms = facts_.has_float_environment && !language_.fast_math && !language_.single_precision_constants;
    const int conformance = !conforms ? 0 : facts_.quiet_nan_bit_is_clear ? 1 : 2;
    define("__GCC_IEC_559 ", conformance);
    define("__GCC_IEC_559_COMPLEX ", conformance);
  }

  void define_layout() {
    define_words("__ORDER_LITTLE_ENDIAN__=1234 __ORDER_BIG_ENDIAN__=4321 __ORDER_PDP_ENDIAN__=3412 __CHAR_BIT__=8");
    const std::string_view order = facts_.is_big_endian() ? "__ORDER_BIG_ENDIAN__" : "__ORDER_LITTLE_ENDIAN__";
    define("__BYTE_ORDER__ ", order);
    define("__FLOAT_WORD_ORDER__ ", order);
    define("__BIGGEST_ALIGNMENT__ ", facts_.largest_alignment);
    if (facts_.pointer_size == 8) define_words("_LP64 __LP64__");
    if (!facts_.char_is_signed) define_words("__CHAR_UNSIGNED__");

    define_words("__SIZEOF_SHORT__=2 __SIZEOF_INT__=4 __SIZEOF_LONG_LONG__=8 __SIZEOF_FLOAT__=4 __SIZEOF_DOUBLE__=8");
    define("__SIZEOF_WCHAR_T__ ", facts_.wide_char_size());
    define("__SIZEOF_WINT_T__ 4");
    for (const std::string_view name : {"LONG", "POINTER", "SIZE_T", "PTRDIFF_T"}) {
      define("__SIZEOF_", name, "__ ", facts_.pointer_size);
    }
    define("__SIZEOF_LONG_DOUBLE__ ", facts_.long_double_size);
    if (facts_.has_int128()) define("__SIZEOF_INT128__ 16");
  }

  void define_range(std::string_view name, const IntegerType& type, bool is_unsigned = false) {
    define("__", name, "_MAX__ ", type.maximum(is_unsigned));
    define("__", name, "_WIDTH__ ", type.bits);
  }

  void define_typedef(std::string_view name, const IntegerType& type, bool is_unsigned) {
    define("__", name, "_TYPE__ ", type.name(is_unsigned));
    define_range(name, type, is_unsigned);
  }

  const IntegerType& int32_type() const { return facts_.has_long_int32() ? long_type_ : int_type; }

  void define_basic_integers() {
    define_range("SCHAR", char_type);
    define_range("SHRT", short_type);
    define_range("INT", int_type);
    define_range("LONG", long_type_);
    define_range("LONG_LONG", long_long_type);
    define("__CHAR16_TYPE__ ", short_type.unsigned_name);
    define("__CHAR32_TYPE__ ", int32_type().unsigned_name);

    const bool wide_is_short = facts_.wide_char_size() == 2;
    const IntegerType& wide = wide_is_short                            ? short_type
                              : facts_.wide_char == WideCharKind::Long ? long_type_
                                                                       : int_type;
    define_typedef("WCHAR", wide, !facts_.wide_char_is_signed());
    define("__WCHAR_MIN__ ", facts_.wide_char_is_signed() ? "(-__WCHAR_MAX__ - 1)" : wide_is_short ? "0" : "0U");
    define_typedef("WINT", int_type, true);
    define("__WINT_MIN__ 0U");
    define_typedef("SIG_ATOMIC", int_type, false);
    define("__SIG_ATOMIC_MIN__ (-__SIG_ATOMIC_MAX__ - 1)");
  }

  /// INT`name` and UINT`name`.
  void define_pair(std::string_view name, const IntegerType& type, bool has_width, bool has_constants) {
    for (const bool is_unsigned : {false, true}) {
      const std::string_view stem = is_unsigned ? "__UINT" : "__INT";
      const std::string suffix = type.full_suffix(is_unsigned);
      define(stem, name, "_TYPE__ ", type.name(is_unsigned));
      define(stem, name, "_MAX__ ", type.maximum(is_unsigned));
      if (has_constants) define(stem, name, "_C(c) c", suffix.empty() ? "" : " ## ", suffix);
    }
    if (has_width) define("__INT", name, "_WIDTH__ ", type.bits);
  }

  void define_library_integers() {
    const IntegerType& word = facts_.pointer_size == 8 ? long_type_ : int_type;
    const IntegerType& widest = facts_.pointer_size == 8 ? long_type_ : long_long_type;
    define_typedef("SIZE", word, true);
    define_typedef("PTRDIFF", word, false);
    define_pair("PTR", word, true, false);
    define_pair("MAX", widest, true, true);
    for (const IntegerType& type : {char_type, short_type, int32_type(), widest}) {
      define_pair(concat(type.bits), type, false, true);
      define_pair(concat("_LEAST", type.bits), type, true, false);
      const IntegerType& fast = type.bits == 64 ? type : facts_.is_bare_metal ? int_type : type.bits == 8 ? type : word;
      define_pair(concat("_FAST", type.bits), fast, true, false);
    }
  }

  /// A constant is spelled `before`, its digits, `after`.
  void define_float(std::string_view name, FloatFormat format, std::string_view before, std::string_view after) {
    const FloatModel model = float_model(format);
    const std::string stem = concat("__", name, '_');
    define(stem, "MANT_DIG__ ", model.mantissa_digits);
    define(stem, "DIG__ ", model.digits);
    define(stem, "DECIMAL_DIG__ ", model.decimal_digits);
    define(stem, "MIN_EXP__ (", model.min_exponent, ')');
    define(stem, "MIN_10_EXP__ (", model.min_10_exponent, ')');
    define(stem, "MAX_EXP__ ", model.max_exponent);
    define(stem, "MAX_10_EXP__ ", model.max_10_exponent);
    define(stem, "MAX__ ", before, model.max, after);
    define(stem, "NORM_MAX__ ", before, model.normal_max, after);
    define(stem, "MIN__ ", before, model.min, after);
    define(stem, "EPSILON__ ", before, model.epsilon, after);
    define(stem, "DENORM_MIN__ ", before, model.denormal_min, after);
    for (const std::string_view feature : {"DENORM", "INFINITY", "QUIET_NAN"}) define(stem, "HAS_", feature, "__ 1");
    define(stem, "IS_IEC_60559__ ", format == FloatFormat::DoubleDouble ? 0 : 2);
  }

  void define_floats() {
    const FloatFormat widest = facts_.long_double_format;
    define("__FLT_RADIX__ 2");
    define("__FLT_EVAL_METHOD__ ", facts_.has_excess_precision ? 2 : 0);
    define("__FLT_EVAL_METHOD_TS_18661_3__ ", facts_.has_excess_precision ? 2 : 0);
    define("__DECIMAL_DIG__ ", float_model(widest).decimal_digits);
    define_float("FLT", FloatFormat::Single, "", "F");
    define_float("DBL", FloatFormat::Double, "((double)", "L)");
    define_float("LDBL", widest, "", "L");
    define_float("FLT32", FloatFormat::Single, "", "F32");
    define_float("FLT64", FloatFormat::Double, "", "F64");
    define_float("FLT32X", FloatFormat::Double, "", "F32x");
    if (widest == FloatFormat::X87 || widest == FloatFormat::Quad) define_float("FLT64X", widest, "", "F64x");
    if (facts_.has_float128) define_float("FLT128", FloatFormat::Quad, "", "F128");
  }

  void define_atomics() {
    define_words("__ATOMIC_RELAXED=0 __ATOMIC_CONSUME=1 __ATOMIC_ACQUIRE=2 __ATOMIC_RELEASE=3 __ATOMIC_ACQ_REL=4");
    define_words("__ATOMIC_SEQ_CST=5 __GCC_ATOMIC_TEST_AND_SET_TRUEVAL");
    const unsigned word = facts_.pointer_size;
    const std::pair<std::string_view, unsigned> types[] = {
        {"BOOL", 1},  {"CHAR", 1}, {"CHAR16_T", 2}, {"CHAR32_T", 4}, {"WCHAR_T", facts_.wide_char_size()},
        {"SHORT", 2}, {"INT", 4},  {"LONG", word},  {"LLONG", 8},    {"POINTER", word}};
    for (const auto& [name, size] : types) {
      define("__GCC_ATOMIC_", name, "_LOCK_FREE ", size <= facts_.largest_atomic_size ? 2 : 1);
    }
    for (unsigned size = 1; size <= facts_.largest_atomic_size; size *= 2) {
      define("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_", size, " 1");
    }
  }

  const PreprocessorOptions& options_;
  const LanguageOptions& language_;
  const TargetFacts& facts_;
  IntegerType long_type_;
  std::string text_;
};

}  // namespace

std::string predefined_macros(const PreprocessorOptions& options, const LanguageOptions& language,
                              const TargetFacts& facts) {
  return MacroWriter(options, language, facts).write();
}

std::string command_line_macros(const PreprocessorOptions& options) {
  std::string text;
  for (const MacroOption& option : options.macros) {
    std::string_view rest = std::string_view(option.text).substr(0, option.text.find_first_of("\r\n"));
    const bool has_value = rest.find('=') != std::string_view::npos;
    const std::string_view name = take_until(rest, '=');
    // The empty comment keeps a final backslash from joining two lines.
    if (option.undefines) {
      append(text, "#undef ", name, '\n');
    } else {
      append(text, "#define ", name, ' ', has_value ? rest : "1", rest.ends_with('\\') ? "/**/\n" : "\n");
    }
  }
  return text;
}

}  // namespace prism::frontend
