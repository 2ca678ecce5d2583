#include "backends/backend.h"

#include <algorithm>

#include "assembler/listing/listing.h"
#include "assembler/listing/spelling.h"
#include "backends/codegen/abi/expand_abi.h"
#include "backends/codegen/allocate/allocate.h"
#include "backends/codegen/assembly/place_operands.h"
#include "backends/codegen/assembly/register_names.h"
#include "backends/codegen/assembly/statement.h"
#include "backends/codegen/emit/branches.h"
#include "backends/codegen/emit/data.h"
#include "backends/codegen/emit/encode.h"
#include "backends/codegen/frame/expand.h"
#include "backends/codegen/frame/landing.h"
#include "backends/codegen/frame/protect_stack.h"
#include "backends/codegen/frame/shrink_wrap.h"
#include "backends/codegen/frame/tails.h"
#include "backends/codegen/legalize/legalize.h"
#include "backends/codegen/machine/printer.h"
#include "backends/codegen/machine/verifier.h"
#include "backends/codegen/select/selector.h"
#include "backends/codegen/unavailable_types.h"
#include "backends/debug/describe_function.h"
#include "backends/debug/unit.h"
#include "backends/deferred_functions.h"
#include "backends/stack_usage.h"
#include "middle/ir/text.h"
#include "middle/ir/verifier.h"
#include "middle/passes/eliminate_dead_code.h"
#include "middle/passes/lay_out_blocks.h"
#include "middle/passes/pass_error.h"
#include "middle/passes/scalarize.h"
#include "middle/passes/simplify.h"
#include "support/diagnostics.h"
#include "support/source_manager.h"

namespace prism::codegen {
namespace {

/// Offsets in a frame fit in 32 bits with a sign, on every target.
constexpr uint64_t largest_frame = INT32_MAX - 4096;

/// One function on its way through the passes.
struct Job {
  MachineFunction& function;
  const Helpers& helpers;
  Diagnostics& diagnostics;
  ir::Function& source = function.source;
  const Target& target = function.target;
  bool has_failed = false;
};

void apply_abi(Job& job) {
  job.has_failed = report_unavailable_types(job.source, job.diagnostics);
  if (job.has_failed) return;
  const bool optimize = !job.target.options.keeps_slots;
  if (!expand_abi(job.source, job.target.convention(), optimize) || !optimize) return;
  ir::Analyses analyses(job.source);
  ir::scalarize(job.source, analyses);
  ir::simplify(job.source, analyses);
  ir::eliminate_dead_code(job.source, analyses);
}

void make_legal(Job& job) {
  place_operands(job.source, job.target);
  std::optional<Legality> without_tables;
  if (!job.target.options.uses_jump_tables) without_tables.emplace(job.target.legality()).has_jump_tables = false;
  legalize(job.source, without_tables ? *without_tables : job.target.legality(), job.target.convention(), job.helpers,
           job.target.options.optimize_size);
  if (!job.target.options.optimize) return;
  ir::Analyses analyses(job.source);
  ir::lay_out_blocks(job.source, analyses);
}

void select(Job& job) {
  isolate_landing_pad(job.function);
  survey_frame(job.function);
  job.target.make_selector(job.function)->run();
}

void allocate(Job& job) {
  forecast_framing(job.function);
  try {
    allocate_registers(job.function);
  } catch (const OutOfRegisters& failure) {
    job.diagnostics.error(job.source.position_of(failure.statement).location,
                          "'asm' needs more registers than there are");
    job.has_failed = true;
  }
}

void share_tails(Job& job) {
  if (job.target.options.optimize_size) merge_tails(job.function);
}

void build_frame(Job& job) {
  lay_out_frame(job.function);
  const Frame& frame = job.function.frame;
  const bool is_too_large = frame.locals_size + frame.outgoing_size > largest_frame;
  const bool needs_frame = frame.locals_size != 0 || frame.has_dynamic_allocation || frame.reads_return_address;
  job.has_failed = is_too_large || (needs_frame && job.source.attributes.is_naked);
  if (job.has_failed) {
    job.diagnostics.error(job.source.position.location, is_too_large ? "the function's stack frame is too large"
                                                                     : "this naked function needs a stack frame");
    return;
  }
  settle_assembly(job.function);
  shrink_wrap(job.function);
  expand(job.function);
}

struct Pass {
  std::string_view name;
  void (*run)(Job& job);
  std::optional<Stage> stage;  ///< Of the machine code that it leaves; none while there is only IR.
};

constexpr Pass passes[] = {
    {"expand-abi", apply_abi, std::nullopt},
    {"legalize", make_legal, std::nullopt},
    {"select", select, Stage::Selected},
    {"allocate", allocate, Stage::Allocated},
    {"tails", share_tails, Stage::Allocated},
    {"frame", build_frame, Stage::Expanded},
    {"branches", [](Job& job) { settle_branches(job.function); }, Stage::Expanded},
    {"finish", [](Job& job) { job.target.finish(job.function); }, Stage::Expanded},
};

/// Returns whether the code is ready to be encoded.
bool run_passes(Job& job, const ir::Module& module, std::string& listing) {
  const Options& options = job.target.options;
  for (const Pass& pass : passes) {
    try {
      ir::as_pass(pass.name, job.source.symbol, [&] {
        pass.run(job);
        if (job.has_failed || !options.verify) return;
        pass.stage ? verify(job.function, *pass.stage) : ir::verify(job.source, pass.name);
      });
      if (job.has_failed) return false;
    } catch (const CodeError& error) {
      job.diagnostics.error(error.location, error.message);
      return false;
    }
    if (options.print_after == pass.name || options.print_after == "all" || options.stop_after == pass.name) {
      listing += pass.stage ? print(job.function, &module) : ir::print_function(job.source, &module);
    }
    if (options.stop_after == pass.name) return false;
  }
  return true;
}

std::vector<CompiledFunction::Call> direct_calls(const ir::Function& function) {
  std::vector<CompiledFunction::Call> calls;
  for (ValueId value : function.values()) {
    if (!function[value].is(ir::Opcode::Call) || !function.block_of(value)) continue;
    const ir::Instruction& callee = function[function.operands(value)[0]];
    if (callee.is(ir::Opcode::SymbolAddress)) calls.push_back({callee.symbol(), function.position_of(value).location});
  }
  return calls;
}

/// The attributes `error` and `warning` speak only of the calls that optimization leaves.
void report_forbidden_calls(const CompiledFunction& function, const ir::Module& module, Diagnostics& diagnostics) {
  for (const CompiledFunction::Call& call : function.calls) {
    const ir::Symbol& callee = module.symbols[call.callee];
    if (!callee.call_error.empty()) {
      diagnostics.error(call.location, "call to '", callee.name,
                        "' declared with attribute error: ", callee.call_error);
    } else if (!callee.call_warning.empty()) {
      diagnostics.warning(Warning::AttributeWarning, call.location, "call to '", callee.name,
                          "' declared with attribute warning: ", callee.call_warning);
    }
  }
}

}  // namespace

Backend::Backend(TargetFactory make_target, ir::Module& module, Options options, const SourceManager& sources,
                 Diagnostics& diagnostics)
    : module_(module),
      options_(std::move(options)),
      sources_(sources),
      diagnostics_(diagnostics),
      target_(make_target(module, options_)),
      helpers_(std::make_unique<Helpers>(module, target_->legality())),
      landings_(std::make_unique<Landings>(module)),
      protection_(std::make_unique<StackProtection>(module, *target_)) {
  for (const std::string& name : options_.fixed_registers) {
    if (const std::optional<RegisterId> reg = find_register(*target_, name)) {
      target_->registers.fixed |= overlapping(*target_, *reg);
    } else {
      diagnostics_.warning(Warning::General, {}, "unknown register name in '-ffixed-", name, "'");
    }
  }
}

Backend::~Backend() = default;

const ir::Classifier& Backend::classifier() const { return target_->convention(); }

const assembler::Machine& Backend::machine() const { return target_->machine(); }
const ir::TargetCosts& Backend::costs() const { return target_->costs; }

bool Backend::has_pass(std::string_view name) { return std::ranges::count(passes, name, &Pass::name) != 0; }

CompiledFunction Backend::compile(ir::Function& source) const {
  CompiledFunction compiled{source.symbol, assembler::Chunk(target_->machine())};
  compiled.calls = direct_calls(source);
  const auto run = [&](MachineFunction& function) {
    landings_->prepare(function);
    protection_->apply(function.source);
    Job job{function, *helpers_, diagnostics_};
    if (!run_passes(job, module_, compiled.listing)) return false;
    if (options_.records_stack_usage)
      compiled.stack_usage = std::make_shared<StackUsage>(measure_stack_usage(function));
    return true;
  };
  if (is_deferred(source, options_)) {
    auto deferred = std::make_shared<DeferredFunction>(source, *target_);
    if (run(deferred->function)) compiled.deferred = std::move(deferred);
  } else if (MachineFunction function(source, *target_, compiled.chunk); run(function)) {
    encode_function(function, nullptr, compiled);
  }
  return compiled;
}

void Backend::encode_function(MachineFunction& function, FunctionText* text, CompiledFunction& compiled) const {
  const EncodedFunction encoded = ir::as_pass("encode", compiled.symbol, [&] { return encode(function, text); });
  compiled.code = encoded.code;
  compiled.allocated = function.frame.written;
  compiled.has_debug_frame = encoded.has_debug_frame;
  if (options_.debug_level) {
    compiled.debug = ir::as_pass("locate-variables", compiled.symbol, [&] {
      return std::make_shared<debug::FunctionInfo>(
          debug::describe_function(function, encoded, module_.debug, sources_));
    });
  }
  ir::as_pass("layout", compiled.symbol, [&] { function.chunk.layout(); });
}

/// At -O0 a function is compiled before a later declaration is seen.
void Backend::check_global_registers(std::span<const CompiledFunction> functions) const {
  for (const ir::Module::GlobalRegister& variable : module_.registers) {
    const std::optional<RegisterId> reg = find_register(*target_, variable.name);
    if (!reg) {
      diagnostics_.error(variable.location, "unknown register name '", variable.name, "'");
    } else if (std::ranges::count(target_->registers.allocation_order, *reg) != 0 &&
               std::ranges::any_of(functions,
                                   [&](const CompiledFunction& each) { return each.allocated.contains(*reg); })) {
      diagnostics_.error(variable.location, "global register variable follows a function that uses '", variable.name,
                         "'");
    }
  }
}

std::vector<uint8_t> Backend::finish(std::vector<CompiledFunction> functions, const SymbolFilter& is_needed,
                                     const assembler::TextOptions& text_options,
                                     const assembler::ParallelFor& parallel_for) const {
  for (const CompiledFunction& function : functions) report_forbidden_calls(function, module_, diagnostics_);
  if (diagnostics_.has_errors()) return {};

  assembler::Object object(target_->machine());
  const std::string_view path = sources_.file_name(FileId(0));
  object.set_source_name(path.substr(path.rfind('/') + 1));
  declare_symbols(module_, is_needed, object);
  std::optional<DeferredEncoder> deferred;
  if (options_.writes_text || !module_.assembly.empty() ||
      std::ranges::any_of(functions, [](const CompiledFunction& each) { return each.deferred != nullptr; })) {
    deferred.emplace(module_, *target_, text_options, is_needed, object, diagnostics_);
    deferred->run(functions, std::bind_front(&Backend::encode_function, this), parallel_for);
  }
  check_global_registers(functions);
  if (diagnostics_.has_errors()) return {};

  std::vector<debug::PlacedFunction> described;
  for (CompiledFunction& function : functions) {
    place_function(module_.symbols[function.symbol], options_, function.chunk, function.code);
    const assembler::ChunkId chunk = object.append(std::move(function.chunk));
    if (function.debug)
      described.push_back({function.symbol, object.symbol_at(chunk, function.debug->start), function.debug.get()});
  }
  if (options_.records_stack_usage)
    object.append(record_stack_usage(functions, path.substr(path.rfind('/') + 1), module_, object.machine()));
  add_data(module_, is_needed, options_, object);
  if (options_.debug_level) debug::add_unit(module_, described, is_needed, *target_, sources_, object, parallel_for);

  if (options_.writes_text) {
    for (const assembler::Symbol& symbol : object.symbols()) {
      if (symbol.name.find('\n') != std::string::npos)
        diagnostics_.error({}, "assembly text cannot spell the name ", assembler::string_literal(symbol.name));
    }
    std::string preamble = options_.debug_level ? debug::file_directives(sources_, options_) : "";
    if (std::ranges::any_of(functions, &CompiledFunction::has_debug_frame))
      preamble += "\t.cfi_sections .debug_frame\n";
    const std::string text = assembler::write_listing(object, preamble + deferred->preamble());
    return {text.begin(), text.end()};
  }
  assembler::ObjectFile file = object.write(parallel_for);
  for (const std::string& message : file.errors) diagnostics_.error({}, message);
  return std::move(file.bytes);
}

}  // namespace prism::codegen
