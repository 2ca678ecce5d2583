#include "driver/unimplemented_options.h"

#include "support/words.h"

namespace prism::driver {
namespace {

/// After -f or -fno-: options that only allow or tune an optimization, or the look of a message.
constexpr std::string_view tuning =
    "align-* associative-math branch-count-reg caller-saves code-hoisting conserve-stack crossjumping cse-* dce "
    "defer-pop dse devirtualize* diagnostics-urls* early-inlining eliminate-unused-debug-* expensive-optimizations "
    "fat-lto-objects finite-loops finite-math-only forward-propagate gcse* graphite* guess-branch-probability "
    "hoist-adjacent-loads ident if-conversion* inline-* ipa-* ira-* isolate-erroneous-paths-* ivopts loop-* lto lto=* "
    "lto-* merge-constants message-length=* modulo-sched* move-loop-* optimize-strlen partial-inlining peel-loops "
    "peephole* plt predictive-commoning prefetch-loop-arrays random-seed=* reciprocal-math rename-registers reorder-* "
    "sched* semantic-interposition show-column shrink-wrap* signed-zeros split-loops split-paths split-wide-types "
    "ssa-* store-merging strength-reduce thread-jumps tracer track-macro-expansion* trapping-math tree-* "
    "unit-at-a-time unroll-* unsafe-math-optimizations unswitch-loops use-linker-plugin var-tracking* "
    "vect-cost-model* verbose-asm web merge-all-constants merge-debug-strings optimize-register-move";

/// Options that ask for what prismcc does anyway.
constexpr std::string_view defaults =
    "-pipe -shared-libgcc -fasm -fcf-protection=none -fdollars-in-identifiers -fexcess-precision=fast "
    "-fexcess-precision=standard -fexec-charset=UTF-8 -finput-charset=UTF-8 -finput-charset=utf-8 -fsigned-bitfields "
    "-fno-ms-extensions -fno-non-call-exceptions -fno-openmp -fno-profile-* -fno-rounding-math -fno-sanitize* "
    "-fno-signaling-nans -fno-stack-check -fno-stack-clash-protection -fno-trapv -gno-* -grecord-gcc-switches "
    "-gcolumn-info -mtune=* -momit-leaf-frame-pointer -fno-rtti -fno-threadsafe-statics -fno-use-cxa-atexit "
    "-fpch-preprocess -fpch-deps -fno-pch-* -fno-canonical-system-headers -no-canonical-prefixes "
    "-fno-working-directory -frecord-gcc-switches -fno-record-gcc-switches -gstrict-dwarf -gz=none";

constexpr std::string_view refused =
    "-C -CC -H -p -pg --coverage -traditional* -fanalyzer -fcf-protection* -fexec-charset=* -finput-charset=* "
    "-finstrument-functions* -fms-extensions -fno-asm -fnon-call-exceptions -fopenacc -fopenmp* -fpack-struct* "
    "-fplan9-extensions -fprofile-* -frounding-math -fsanitize* -fsignaling-nans -fsingle-precision-constant "
    "-fsplit-stack -fstack-* -ftest-coverage -ftrapv -ftrivial-auto-var-init=* -funsigned-bitfields "
    "-fzero-call-used-regs=* -fcallgraph-info* -gsplit-dwarf -gz -gz=*";

}  // namespace

bool is_harmless_option(std::string_view word) {
  if (word.starts_with("-f") && is_listed(tuning, word.substr(word.starts_with("-fno-") ? 5 : 2))) return true;
  return is_listed(defaults, word);
}

bool is_refused_option(std::string_view word) { return is_listed(refused, word); }

}  // namespace prism::driver
