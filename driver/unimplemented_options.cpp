#include "driver/unimplemented_options.h"

#include "support/words.h"

namespace prism::driver {
namespace {

/// After -f or -fno-: options that only allow or tune an optimization, or the look of a message.
constexpr std::string_view tuning =
    "align-* associative-math branch-count-reg caller-saves code-hoisting conserve-stack crossjumping cse-* dce "
    "defer-pop dse devirtualize* diagnostics-show-option diagnostics-urls* early-inlining eliminate-unused-debug-* "
    "expensive-optimizations fat-lto-objects finite-loops finite-math-only forward-propagate gcse* graphite* "
    "guess-branch-probability hoist-adjacent-loads ident if-conversion* inline-* ipa-* ira-* "
    "isolate-erroneous-paths-* ivopts loop-* lto lto=* lto-* merge-constants message-length=* modulo-sched* "
    "move-loop-* optimize-strlen partial-inlining peel-loops peephole* plt predictive-commoning prefetch-loop-arrays "
    "random-seed=* reciprocal-math rename-registers reorder-* sched* semantic-interposition show-column shrink-wrap* "
    "signed-zeros split-loops split-paths split-wide-types ssa-* store-merging strength-reduce thread-jumps tracer "
    "track-macro-expansion* trapping-math tree-* unit-at-a-time unroll-* unsafe-math-optimizations unswitch-loops "
    "use-linker-plugin var-tracking* vect-cost-model* verbose-asm web";

/// Options that ask for what prismcc does anyway.
constexpr std::string_view defaults =
    "-pipe -shared-libgcc -fasm -fcf-protection=none -fdollars-in-identifiers "
    "-fexcess-precision=fast -fexcess-precision=standard -fexec-charset=UTF-8 -finput-charset=UTF-8 "
    "-finput-charset=utf-8 -fjump-tables -fsigned-bitfields -fzero-initialized-in-bss -fno-exceptions "
    "-fno-ms-extensions -fno-non-call-exceptions -fno-openmp -fno-profile-* -fno-rounding-math -fno-sanitize* "
    "-fno-signaling-nans -fno-stack-check -fno-stack-clash-protection -fno-stack-protector "
    "-fno-trapv -gno-* -grecord-gcc-switches -gcolumn-info -mtune=* -momit-leaf-frame-pointer -Wa,--noexecstack "
    "--param=*";

constexpr std::string_view refused =
    "-S -C -CC -H -p -pg --coverage -save-temps* -traditional* -Wa,* -Xassembler -fanalyzer -fcf-protection* "
    "-fexceptions -fexec-charset=* -finput-charset=* -finstrument-functions* -fms-extensions -fno-asm "
    "-fno-jump-tables -fno-zero-initialized-in-bss -fnon-call-exceptions -fopenacc "
    "-fopenmp* -fpack-struct* -fplan9-extensions -fprofile-* -frounding-math -fsanitize* "
    "-fsignaling-nans -fsingle-precision-constant -fsplit-stack -fstack-* -ftest-coverage -ftrapv "
    "-ftrivial-auto-var-init=* -funsigned-bitfields -fzero-call-used-regs=*";

constexpr std::string_view gcc_warnings =
    "NSObject-attribute abi absolute-value address address-of-packed-member aggregate-return "
    "aggressive-loop-optimizations all alloc-size-larger-than alloc-zero alloca alloca-larger-than analyzer-* "
    "arith-conversion array-bounds array-compare array-parameter attribute-alias attribute-warning attributes "
    "bad-function-cast bidi-chars bool-compare bool-operation builtin-declaration-mismatch builtin-macro-redefined "
    "c++-compat c11-c2x-compat c90-c99-compat c99-c11-compat cannot-profile cast-align cast-function-type cast-qual "
    "char-subscripts chkp clobbered comment comments conversion coverage-invalid-line-number coverage-mismatch cpp "
    "dangling-else dangling-pointer date-time declaration-after-statement deprecated deprecated-declarations "
    "designated-init disabled-optimization discarded-array-qualifiers discarded-qualifiers div-by-zero "
    "double-promotion duplicate-decl-specifier duplicated-branches duplicated-cond empty-body endif-labels "
    "enum-compare enum-conversion expansion-to-defined extra float-conversion float-equal format format-contains-nul "
    "format-diag format-extra-args format-nonliteral format-overflow format-security format-signedness "
    "format-truncation format-y2k format-zero-length frame-address frame-larger-than free-nonheap-object hsa "
    "if-not-aligned ignored-attributes ignored-qualifiers implicit implicit-fallthrough implicit-function-declaration "
    "implicit-int incompatible-pointer-types infinite-recursion init-self inline int-conversion int-in-bool-context "
    "int-to-pointer-cast invalid-memory-model invalid-pch jump-misses-init larger-than logical-not-parentheses "
    "logical-op long-long lto-type-mismatch main maybe-uninitialized memset-elt-size memset-transposed-args "
    "misleading-indentation mismatched-dealloc missing-attributes missing-braces missing-declarations "
    "missing-field-initializers missing-format-attribute missing-include-dirs missing-noreturn missing-parameter-type "
    "missing-profile missing-prototypes multichar multistatement-macros narrowing nested-externs nonnull "
    "nonnull-compare normalized null-dereference odr old-style-declaration old-style-definition openacc-parallelism "
    "openmp-simd overflow overlength-strings override-init override-init-side-effects packed packed-bitfield-compat "
    "packed-not-aligned padded parentheses pedantic pointer-arith pointer-compare pointer-sign pointer-to-int-cast "
    "pragmas prio-ctor-dtor psabi redundant-decls restrict return-local-addr return-type scalar-storage-order "
    "sequence-point shadow shadow-compatible-local shadow-local shift-count-negative shift-count-overflow "
    "shift-negative-value shift-overflow sign-compare sign-conversion sizeof-array-argument sizeof-array-div "
    "sizeof-pointer-div sizeof-pointer-memaccess stack-protector stack-usage strict-aliasing strict-overflow "
    "strict-prototypes string-compare stringop-overflow stringop-overread stringop-truncation suggest-attribute "
    "suggest-final-methods suggest-final-types switch switch-bool switch-default switch-enum switch-outside-range "
    "switch-unreachable sync-nand system-headers tautological-compare traditional traditional-conversion trampolines "
    "trigraphs trivial-auto-var-init tsan type-limits undef uninitialized unknown-pragmas unreachable-code "
    "unsafe-loop-optimizations unsuffixed-float-constants unused unused-but-set-parameter unused-but-set-variable "
    "unused-const-variable unused-function unused-label unused-local-typedefs unused-macros unused-parameter "
    "unused-result unused-value unused-variable use-after-free varargs variadic-macros vector-operation-performance "
    "vla vla-larger-than vla-parameter volatile-register-var write-strings zero-length-bounds";

}  // namespace

bool is_harmless_option(std::string_view word) {
  if (word.starts_with("-f") && is_listed(tuning, word.substr(word.starts_with("-fno-") ? 5 : 2))) return true;
  return is_listed(defaults, word);
}

bool is_refused_option(std::string_view word) { return is_listed(refused, word); }

bool is_gcc_warning(std::string_view name) { return is_listed(gcc_warnings, name.substr(0, name.find('='))); }

}  // namespace prism::driver
