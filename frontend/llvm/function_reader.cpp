#include "frontend/llvm/function_reader.h"

#include <algorithm>

#include "frontend/llvm/accesses.h"
#include "frontend/llvm/calls.h"
#include "frontend/llvm/debug_records.h"
#include "frontend/llvm/expressions.h"
#include "frontend/llvm/flow.h"
#include "middle/ir/verifier.h"

namespace prism::llvm {
namespace {

using ir::Opcode;
using Kind = Token::Kind;

enum class Action : uint8_t {
  Load,
  Store,
  Call,
  Branch,
  Phi,
  Allocate,
  Return,
  Switch,
  Unreachable,
  IndirectBranch,
  AssemblyBranch,
  CompareExchange,
  AtomicUpdate,
  Fence,
  VariableArgument,
};

struct InstructionWord {
  Spelling<11> name;
  Action action;
};

// clang-format off
constexpr InstructionWord instruction_words[] = {
    {"load", Action::Load}, {"store", Action::Store}, {"call", Action::Call}, {"br", Action::Branch},
    {"phi", Action::Phi}, {"alloca", Action::Allocate}, {"ret", Action::Return}, {"switch", Action::Switch},
    {"unreachable", Action::Unreachable}, {"indirectbr", Action::IndirectBranch}, {"callbr", Action::AssemblyBranch},
    {"cmpxchg", Action::CompareExchange}, {"atomicrmw", Action::AtomicUpdate}, {"fence", Action::Fence},
    {"va_arg", Action::VariableArgument}};
// clang-format on

ir::FunctionAttributes attributes_of(const Unit& unit, const Global& global) {
  using enum FunctionAttributes::Flag;
  const FunctionAttributes& stated = global.attributes;
  const TargetFacts& target = unit.module.target;
  if (stated.has(SoftFloat) && !unit.options.has_soft_float)
    fail_at(global.name.offset, "this function was made for software floating point, and the target's options differ");
  if (stated.has(NullIsAddress) && !target.null_is_address)
    fail_at(global.name.offset, "this function needs -fno-delete-null-pointer-checks");
  const std::string_view kind = stated.interrupt_kind.value_or("");
  if (stated.interrupt_kind &&
      !(target.has_extension("interrupt") && (kind.empty() || target.has_interrupt_kind(kind))))
    fail_at(global.name.offset, "this kind of interrupt handler is not supported on ", target.triple);
  return {.always_inline = stated.has(AlwaysInline) && !stated.has(NeverInline),
          .never_inline = stated.has(NeverInline) || stated.interrupt_kind,
          .is_declared_inline = stated.has(InlineHint),
          .is_cold = stated.has(Cold),
          .is_noreturn = stated.has(NoReturn),
          .is_naked = stated.has(Naked),
          .is_interrupt = stated.interrupt_kind.has_value(),
          .interrupt_kind = kind,
          .wants_stack_protector = stated.has(ProtectsStack)};
}

class FunctionReader {
 public:
  FunctionReader(Unit& unit, Global& global, ir::Function& function)
      : function_(function),
        body_(unit, global, function),
        lexer_(body_.lexer),
        emitter_(body_.emitter),
        debug_(body_),
        callee_(body_),
        flow_(body_) {}

  void read() {
    function_.attributes = attributes_of(body_.unit, body_.global);
    lexer_.expect('{');
    do {
      read_block();
    } while (!lexer_.is('}') && !lexer_.is("uselistorder"));
    function_.end_location = debug_.is_described() ? function_.position.location : location_at(lexer_.offset());

    flow_.finish();
    body_.finish_names();
    body_.remove_unreachable_blocks();
    debug_.finish();
    if (emitter_.has_doubtful_lifetime) drop_lifetimes();
    verify();
    emitter_.merge_successor(function_.entry());
  }

 private:
  void read_block() {
    emitter_.text_offset = lexer_.offset();
    flow_.begin_block(lexer_.is(Kind::Label) ? lexer_.take(Kind::Label, "a label") : Token());
    debug_.begin_block();
    while (!emitter_.is_terminated()) {
      if (!debug_.accept_record()) read_instruction();
    }
  }

  void read_instruction() {
    const uint32_t start = emitter_.text_offset = lexer_.offset();
    const ValueId first(function_.value_count());
    starts_.push_back({first, start});
    debug_.begin_instruction();
    Token name;
    if (lexer_.is(Kind::Local)) {
      name = lexer_.take(Kind::Local, "a name");
      lexer_.expect('=');
    }
    Value value = read_operation();
    if (!value.type->is(Type::Kind::Void)) {
      body_.unit.budget.spend(value.parts.size(), start);
      body_.define_value(name, std::move(value));
    } else if (!name.text.empty()) {
      emitter_.fail("this instruction gives no value");
    }
    body_.unit.budget.spend(function_.value_count() - first.index, start);
    const Attachments attachments = body_.read_attachments();
    if (attachments.weights) flow_.weigh_branch(attachments.weights);
    debug_.end_instruction(attachments);
  }

  Value read_operation() {
    if (!lexer_.accept("tail")) lexer_.accept("notail");
    if (const InstructionWord* word = accept_word(instruction_words, lexer_)) return read_rest(word->action);
    if (std::optional<Value> value = accept_expression(body_, false)) return std::move(*value);
    if (!lexer_.is(Kind::Word)) lexer_.fail("expected an instruction; a block must end with a terminator");
    const std::string_view word = lexer_.token().text;
    if (is_listed("invoke landingpad resume catch* cleanup*", word)) lexer_.fail("exception handling is not supported");
    if (is_listed("musttail addrspacecast", word)) lexer_.fail("'", word, "' is not supported");
    lexer_.fail("'", word, "' is no instruction");
  }

  Value read_rest(Action action) {
    switch (action) {
      case Action::Load: return read_load(body_);
      case Action::Call: return read_call(body_, nullptr);
      case Action::AssemblyBranch: return read_call(body_, &flow_);
      case Action::Phi: return flow_.read_phi();
      case Action::Allocate: return read_allocation(body_, flow_.is_in_first_block());
      case Action::CompareExchange: return read_compare_exchange(body_);
      case Action::AtomicUpdate: return read_atomic_update(body_);
      case Action::VariableArgument: return read_variable_argument(body_);
      case Action::Store: read_store(body_); break;
      case Action::Fence: read_fence(body_); break;
      case Action::Branch: flow_.read_branch(); break;
      case Action::Switch: flow_.read_switch(); break;
      case Action::IndirectBranch: flow_.read_indirect_branch(); break;
      case Action::Return: callee_.read_return(); break;
      case Action::Unreachable: emitter_.unreachable(); break;
    }
    return {body_.types.nothing()};
  }

  void drop_lifetimes() {
    for (const ValueId value : function_.values()) {
      const bool is_mark = function_[value].is(Opcode::LifetimeStart) || function_[value].is(Opcode::LifetimeEnd);
      if (is_mark && function_.block_of(value)) emitter_.remove(value);
    }
  }

  void verify() const {
    const std::optional<ir::Fault> fault = ir::find_fault(function_);
    if (!fault) return;
    const auto after = std::ranges::upper_bound(starts_, fault->value, {}, &Start::first_value);
    const bool is_known = fault->value && after != starts_.begin();
    fail_at(is_known ? after[-1].text_offset : body_.global.name.offset, "invalid IR: ", fault->message);
  }

  /// Of an instruction in the text.
  struct Start {
    ValueId first_value;
    uint32_t text_offset = 0;
  };

  ir::Function& function_;
  Body body_;
  Lexer& lexer_;
  Emitter& emitter_;
  DebugRecords debug_;
  Callee callee_;
  Flow flow_;
  std::vector<Start> starts_;
};

}  // namespace

std::unique_ptr<ir::Function> read_function(Unit& unit, Global& global) {
  auto function = std::make_unique<ir::Function>(global.symbol, unit.module.target);
  FunctionReader(unit, global, *function).read();
  return function;
}

}  // namespace prism::llvm
