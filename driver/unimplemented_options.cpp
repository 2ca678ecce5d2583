#include "driver/unimplemented_options.h"

#include "support/words.h"

namespace prism::driver {
namespace {

/// After -f or -fno-: options that only allow or tune an optimization, the form of debug information, or the
/// look of a message.
constexpr std::string_view tuning =
    "aggressive-loop-optimizations align-* allocation-dce allow-store-data-races associative-math auto-inc-dec "
    "bit-tests branch-count-reg caller-saves code-hoisting combine-stack-adjustments compare-elim conserve-stack "
    "cprop-registers crossjumping cse-* cx-fortran-rules cx-limited-range dce debug-types-section defer-pop "
    "delayed-branch delete-dead-exceptions devirtualize* diagnostics-show-cwe diagnostics-show-labels "
    "diagnostics-show-line-numbers diagnostics-show-location=* diagnostics-urls* dse dwarf2-cfi-asm early-inlining "
    "eliminate-dwarf2-dups eliminate-unused-debug-* emit-struct-debug-* expensive-optimizations fat-lto-objects "
    "finite-loops finite-math-only float-store force-addr forward-propagate function-cse gcse* graphite* "
    "guess-branch-probability hoist-adjacent-loads ident if-conversion* indirect-inlining inline-* ipa-* ira-* "
    "isolate-erroneous-paths-* ivopts keep-static-consts large-source-files lifetime-dse* limit-function-alignment "
    "live-range-shrinkage loop-* lra-remat lto lto-* lto=* merge-* message-length=* modulo-sched* move-loop-* "
    "openmp-simd optimize-register-move optimize-strlen partial-inlining peel-loops peephole* plt "
    "predictive-commoning prefetch-loop-arrays printf-return-value random-seed* reciprocal-math ree regmove "
    "rename-registers reorder-* rerun-* reschedule-modulo-scheduled-loops sched* section-anchors sel-sched-* "
    "selective-scheduling* semantic-interposition show-column shrink-wrap* signed-zeros simd-cost-model=* "
    "split-ivs-in-unroller split-loops split-paths split-wide-types* ssa-* stdarg-opt store-merging strength-reduce "
    "tabstop=* thread-jumps tracer track-macro-expansion* trapping-math tree-* unconstrained-commons unit-at-a-time "
    "unroll-* unsafe-loop-optimizations unsafe-math-optimizations unswitch-loops use-linker-plugin var-tracking* "
    "variable-expansion-in-unroller vect-cost-model* verbose-asm version-loops-for-strides vpt web whole-program zee";

/// Options that ask for what prismcc does anyway.
constexpr std::string_view defaults =
    "--pipe -fcf-protection=none -fdollars-in-identifiers -fexcess-precision=fast -fexcess-precision=standard "
    "-fexec-charset=UTF-8 -fextended-identifiers -ffp-int-builtin-inexact -finput-charset=UTF-8 -finput-charset=utf-8 "
    "-fno-analyzer -fno-branch-probabilities -fno-canonical-system-headers -fno-instrument-functions "
    "-fno-leading-underscore -fno-non-call-exceptions -fno-openmp -fno-pch-* -fno-plan9-extensions -fno-profile-* "
    "-fno-record-gcc-switches -fno-rounding-math -fno-sanitize* -fno-signaling-nans -fno-split-stack -fno-stack-check "
    "-fno-stack-clash-protection -fno-stack-limit -fno-test-coverage -fno-trapv -fno-working-directory "
    "-fno-wrapv-pointer -fpatchable-function-entry=0 -fpch-deps -fpch-preprocess -frecord-gcc-switches "
    "-fstack-check=no -fstack-reuse=all -fsync-libcalls -ftoplevel-reorder -ftrivial-auto-var-init=uninitialized "
    "-fzero-call-used-regs=skip -gas-loc-support -gas-locview-support -gcolumn-info -gdescribe-dies -gdwarf32 "
    "-ginline-points -gno-* -grecord-gcc-switches -gstatement-frontiers -gstrict-dwarf -gvariable-location-views "
    "-gz=none -momit-leaf-frame-pointer -mtune=* -no-canonical-prefixes -pass-exit-codes -pipe -Qn -Qy -shared-libgcc";

/// Options for C++, which builds pass to the C compiler too.
constexpr std::string_view for_cxx =
    "-fabi-version=* -fcheck-new -fgnu-unique -fno-enforce-eh-specs -fno-gnu-unique -fno-rtti -fno-threadsafe-statics "
    "-fno-use-cxa-atexit -fpermissive -frtti -fstrict-enums -fuse-cxa-atexit -fvisibility-inlines-hidden -nostdinc++ "
    "-static-libstdc++";

constexpr std::string_view refused =
    "--coverage -C -CC -fanalyzer -fcall-saved-* -fcall-used-* -fcallgraph-info* -fcf-protection* -fdirectives-only "
    "-fdump-* -fexec-charset=* -fharden-* -finput-charset=* -finstrument-functions* -fleading-underscore "
    "-fno-toplevel-reorder -fnon-call-exceptions -fopenacc -fopenmp* -fopt-info* -fpatchable-function-entry=* "
    "-fpcc-struct-return -fplan9-extensions -fplugin* -fpreprocessed -fprofile-* -freg-struct-return -frounding-math "
    "-fsanitize* -fsignaling-nans -fsplit-stack -fsso-struct=* -fstack-* -ftest-coverage -ftrapv "
    "-ftrivial-auto-var-init=* -fwide-exec-charset=* -fwrapv-pointer -fzero-call-used-regs=* -gdwarf64 -gsplit-dwarf "
    "-gstabs* -gz -gz=* -H -iprefix* -isysroot* -iwithprefix* -p -pg -traditional*";

}  // namespace

bool is_harmless_option(std::string_view word) {
  if (word.starts_with("-f") && is_listed(tuning, word.substr(word.starts_with("-fno-") ? 5 : 2))) return true;
  return is_listed(defaults, word) || is_listed(for_cxx, word);
}

bool is_refused_option(std::string_view word) { return is_listed(refused, word); }

}  // namespace prism::driver
