// Turns -W flags into a severity for each warning.
#include <algorithm>

#include "support/diagnostics.h"
#include "support/spelling.h"
#include "support/warning_table.h"

namespace prism {
namespace {

/// The other warnings of gcc 12, for all its languages. Projects pass them by version, so they are accepted.
constexpr std::string_view silent_names =
    "NSObject-attribute abi abi-tag absolute-value address-of-packed-member aggregate-return "
    "aggressive-loop-optimizations aliasing align-commons aligned-new alloc-size-larger-than alloc-zero alloca "
    "alloca-larger-than ampersand argument-mismatch arith-conversion array-compare array-parameter array-temporaries "
    "assign-intercept attribute-alias bad-function-cast bidi-chars c++-compat c++0x-compat c++11-compat "
    "c++11-extensions c++14-compat c++14-extensions c++17-compat c++17-extensions c++1z-compat c++20-compat "
    "c++20-extensions c++23-extensions c++2a-compat c-binding-type c11-c2x-compat c90-c99-compat c99-c11-compat "
    "cannot-profile cast-align cast-function-type cast-result catch-value character-truncation chkp class-conversion "
    "class-memaccess clobbered comma-subscript compare-reals conditionally-supported conversion conversion-extra "
    "conversion-null coverage-invalid-line-number coverage-mismatch ctad-maybe-unsupported ctor-dtor-privacy "
    "dangling-pointer date-time delete-incomplete delete-non-virtual-dtor deprecated deprecated-copy "
    "deprecated-copy-dtor deprecated-enum-enum-conversion deprecated-enum-float-conversion designated-init "
    "disabled-optimization do-subscript duplicated-branches duplicated-cond effc++ exceptions expansion-to-defined "
    "extra-semi float-conversion format-contains-nul format-diag format-overflow format-signedness format-truncation "
    "format-y2k frame-address frame-larger-than frontend-loop-interchange function-elimination hsa if-not-aligned "
    "ignored-attributes implicit-interface implicit-procedure import inaccessible-base infinite-recursion "
    "inherited-variadic-ctor init-list-lifetime init-self inline int-in-bool-context integer-division "
    "interference-size intrinsic-shadow intrinsics-std invalid-imported-macros invalid-memory-model invalid-offsetof "
    "invalid-pch jump-misses-init larger-than line-truncation literal-suffix logical-op lto-type-mismatch "
    "memset-elt-size mismatched-dealloc mismatched-new-delete mismatched-tags missing-attributes "
    "missing-format-attribute missing-include-dirs missing-noreturn missing-parameter-type missing-profile "
    "missing-requires missing-template-keyword mudflap multiple-inheritance multistatement-macros namespaces "
    "narrowing noexcept noexcept-type non-template-friend non-virtual-dtor nonnull-compare normalized "
    "null-dereference objc-root-class odr old-style-cast openacc-parallelism openmp-simd overlength-strings "
    "overloaded-virtual override-init-side-effects overwrite-recursive packed packed-bitfield-compat "
    "packed-not-aligned padded pedantic-cast pedantic-param-names pessimizing-move placement-new pmf-conversions "
    "pointer-compare prio-ctor-dtor property-assign-default protocol psabi range-loop-construct real-q-constant "
    "realloc-lhs realloc-lhs-all redundant-move redundant-tags register reorder restrict scalar-storage-order "
    "selector shadow-compatible-local shadow-ivar shadow-local shift-negative-value sign-conversion sign-promo "
    "sized-deallocation sizeof-array-div speculative stack-protector stack-usage strict-aliasing "
    "strict-null-sentinel strict-overflow strict-selector-match string-compare stringop-overflow stringop-overread "
    "stringop-truncation students subobject-linkage suggest-attribute suggest-final-methods suggest-final-types "
    "suggest-override surprising switch-bool switch-unreachable sync-nand synth tabs target-lifetime templates "
    "terminate traditional traditional-conversion trampolines trigraphs trivial-auto-var-init tsan "
    "undeclared-selector undefined-do-loop underflow unreachable-code unsafe-loop-optimizations "
    "unsuffixed-float-constants unused-dummy-argument unused-macros use-after-free use-without-only useless-cast "
    "vector-operation-performance verbose-unbounded vexing-parse virtual-inheritance virtual-move-assign "
    "vla-larger-than vla-parameter volatile volatile-register-var zero-as-null-pointer-constant zero-length-bounds "
    "zerotrip ";

template <class Visitor>
void for_each_silent_name(Visitor visit) {
  for (std::string_view rest = silent_names; !rest.empty(); rest.remove_prefix(rest.find(' ') + 1)) {
    visit(rest.substr(0, rest.find(' ')));
  }
}

bool is_silent_warning(std::string_view name) {
  bool found = name.starts_with("analyzer-") || name.starts_with("larger-than-");
  for_each_silent_name([&](std::string_view silent) { found |= silent == name; });
  return found;
}

bool remove_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace

std::optional<Warning> find_warning(std::string_view name) {
  if (name == "comments") return Warning::Comment;
  // Levels make no difference but for formats, and a kind of shadowing is not all of it.
  if (name != "format=2" && !name.ends_with("local")) name = name.substr(0, name.find('='));
  const auto* row = std::find_if(std::begin(warning_rows), std::end(warning_rows),
                                 [&](const WarningRow& candidate) { return candidate.name == name; });
  if (name.empty() || row == std::end(warning_rows)) return std::nullopt;
  return static_cast<Warning>(row - warning_rows);
}

std::string_view suggest_warning(std::string_view name) {
  Speller speller(name);
  for (const WarningRow& row : warning_rows) speller.consider(row.name);
  for_each_silent_name([&](std::string_view silent) { speller.consider(silent); });
  return speller.best();
}

bool DiagnosticOptions::apply(std::string_view flag) {
  const bool on = !remove_prefix(flag, "no-") && !flag.ends_with("=0");
  if (flag == "error" || flag == "system-headers") {
    (flag == "error" ? warnings_are_errors : warn_in_system_headers) = on;
    return true;
  }
  if (flag == "fatal-errors") {
    max_errors = on ? 1 : 0;
    return true;
  }
  const bool about_errors = remove_prefix(flag, "error=");
  const std::optional<Warning> warning = find_warning(flag);
  if (!warning) return flag.starts_with("shadow=") || is_silent_warning(flag.substr(0, flag.find('=')));
  // -Wno-attributes=vendor::name is about that attribute alone.
  if (flag.starts_with("attributes=")) return true;

  Choice& choice = choices[static_cast<size_t>(*warning)];
  if (about_errors) choice.is_error = on;
  if (on || !about_errors) choice.enabled = on;
  if (*warning == Warning::ImplicitFallthrough && flag.find('=') != std::string_view::npos)
    fallthrough_level = static_cast<uint8_t>(flag.back() - '0');
  return true;
}

Severities DiagnosticOptions::severities() const {
  Severities result{};
  // What was said of a warning itself outranks what was said of its groups, in whatever order.
  auto resolved = choices;
  resolved[static_cast<size_t>(Warning::Default)].enabled = true;
  if (Choice& pedantic = resolved[static_cast<size_t>(Warning::Pedantic)]; !pedantic.enabled)
    pedantic.enabled = pedantic_errors;
  for (size_t index = 0; index < result.size() && !no_warnings; ++index) {
    const WarningRow& row = warning_rows[index];
    const Choice first = resolved[static_cast<size_t>(row.groups[0])];
    const Choice second = resolved[static_cast<size_t>(row.groups[1])];
    const int groups_on = (first.enabled == true) + (second.enabled == true);
    Choice& choice = resolved[index];
    if (!choice.enabled) choice.enabled = groups_on >= (row.has(warning_trait::NeedsBoth) ? 2 : 1);
    if (!choice.is_error) choice.is_error = first.is_error ? first.is_error : second.is_error;
    if (choice.enabled == false) continue;
    const bool is_error =
        choice.is_error.value_or(warnings_are_errors || (pedantic_errors && row.has(warning_trait::Required)));
    result[index] = is_error ? Severity::Error : Severity::Warning;
  }
  return result;
}

}  // namespace prism
