// Lowers what -fexceptions adds: cleanups that run when an exception, or a thread's cancellation, passes by.
//
// A function has one landing pad, at its entry, and each variable with a cleanup has a volatile slot that tells the pad
// whether the cleanup is due. No call has an edge to the pad, so no pass needs to know that calls can lead there.
//
//     watch = 0
//     if (exception = landing_pad) {
//       if (address = watch) { watch = 0; release(address); }       for each such variable, the last declared first
//       resume exception
//     }
//     int x __attribute__((cleanup(release))) = 1;    watch = &x
//     ...
//     watch = 0; release(&x);
#include "frontend/lower/function_lowering.h"

namespace prism::frontend {
namespace {

using ir::Opcode;

ir::Access watch_access(const ir::Function& function) { return {function.target().pointer_size, true}; }

}  // namespace

void FunctionLowering::begin_landing() {
  if (!job_.language.exceptions || body_.cleanups.empty()) return;
  const unsigned size = function_.target().pointer_size;
  const ValueId null = emitter_.constant(ir::Type::Ptr, 0);
  for (const Obligation* cleanup : body_.cleanups) {
    const ValueId slot = storage_[cleanup->local->index].watch = emitter_.add_slot(size, size);
    emitter_.store(slot, null, watch_access(function_));
  }
  exception_ = emitter_.add({Opcode::LandingPad, ir::Type::Ptr});
  Target body;
  emitter_.branch_to(emitter_.compare(ir::Predicate::Equal, exception_, null), body, landing_, ir::Likelihood::Likely);
  emitter_.arrive(body);
}

void FunctionLowering::watch(const Local& local, bool is_due) {
  Storage& storage = storage_[local.index];
  if (!storage.watch) return;
  storage.is_watched |= is_due;
  emitter_.store(storage.watch, is_due ? storage.address : emitter_.constant(ir::Type::Ptr, 0),
                 watch_access(function_));
}

void FunctionLowering::finish_landing() {
  if (!landing_.block) return;
  emitter_.end_block();
  emitter_.arrive(landing_);
  at(body_.block->end);
  const ValueId null = emitter_.constant(ir::Type::Ptr, 0);
  for (auto cleanup = body_.cleanups.rbegin(); cleanup != body_.cleanups.rend(); ++cleanup) {
    const Local& local = *(*cleanup)->local;
    Storage& storage = storage_[local.index];
    if (!storage.is_watched) continue;
    storage.address = emitter_.load(ir::Type::Ptr, storage.watch, watch_access(function_));
    Target due, next;
    emitter_.branch_to(emitter_.compare(ir::Predicate::Equal, storage.address, null), next, due);
    emitter_.arrive(due);
    watch(local, false);
    discard((*cleanup)->call);
    emitter_.arrive(next);
  }
  emitter_.add({Opcode::Resume, ir::Type::Void, 0, 0, {exception_}});
  emitter_.stop();
}

}  // namespace prism::frontend
