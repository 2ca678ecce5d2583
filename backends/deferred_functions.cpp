// A function whose texts are self-contained is encoded on any thread, with an assembler of its own. The others share
// one with the file's own text, and follow that in source order, since each may use what an earlier one defined.
#include "backends/deferred_functions.h"

#include <algorithm>

#include "assembler/listing/transcript.h"
#include "backends/codegen/assembly/statement.h"
#include "backends/codegen/target.h"
#include "support/diagnostics.h"

namespace prism::codegen {
namespace {

/// After such a text, any word may stand for something else.
bool may_define_macros(std::string_view text) {
  constexpr std::string_view directives[] = {".macro", ".include", ".req"};
  return std::ranges::any_of(directives,
                             [&](std::string_view each) { return text.find(each) != std::string_view::npos; });
}

}  // namespace

DeferredFunction::DeferredFunction(const ir::Function& original, const Target& target)
    : source(original), chunk(target.machine()), function(source, target, chunk) {
  if (target.options.writes_text) chunk.transcript = std::make_shared<assembler::Transcript>(source.symbol.index);
}

bool is_deferred(const ir::Function& function, const Options& options) {
  return options.writes_text ||
         std::any_of(function.assemblies.begin(), function.assemblies.end(), [](const ir::InlineAssembly& each) {
           return !is_blank(each.text) || std::ranges::any_of(each.operands, [](const auto& operand) {
             return operand.constraint.starts_with("=@");
           });
         });
}

DeferredEncoder::DeferredEncoder(const ir::Module& module, const Target& target, const assembler::TextOptions& options,
                                 const std::function<bool(SymbolId)>& is_needed, assembler::Object& object,
                                 Diagnostics& diagnostics)
    : module_(module),
      target_(target),
      options_(options),
      diagnostics_(diagnostics),
      file_(target, object, [&](SymbolId id) {
        return !module.symbols[id].is_local() || module.symbols[id].kind == ir::Symbol::Kind::Label || is_needed(id);
      }) {
  if (target.options.writes_text) {
    discarded_.emplace(target.machine());
    for (const assembler::Symbol& symbol : object.symbols()) discarded_->add_symbol(symbol);
  }
  shared_.emplace(target.machine(), options, discarded_ ? &*discarded_ : &object);
}

void DeferredEncoder::report(assembler::InlineAssembler& assembler) const {
  Diagnostics::Report report;
  for (const assembler::TextMessage& message : assembler.take_messages()) {
    if (target_.options.writes_text) continue;
    const SourceLocation location{message.tag};
    switch (message.kind) {
      case assembler::TextMessage::Kind::Error: report = diagnostics_.error(location, message.text); break;
      case assembler::TextMessage::Kind::Warning:
        report = diagnostics_.warning(Warning::General, location, message.text);
        break;
      case assembler::TextMessage::Kind::Note: report.note({}, message.text); break;
    }
    const std::string_view line = message.line_text;
    if (!is_blank(line)) report.note({}, "in the assembly line '", line.substr(line.find_first_not_of(" \t")), "'");
  }
}

bool DeferredEncoder::start(CompiledFunction& function, uint64_t first_number, bool may_use_macros) const {
  try {
    function.deferred->text.emplace(function.deferred->function, file_, first_number).may_use_macros = may_use_macros;
    return true;
  } catch (const CodeError& error) {
    diagnostics_.error(error.location, error.message);
    function.deferred.reset();
    return false;
  }
}

void DeferredEncoder::complete(CompiledFunction& function, assembler::InlineAssembler* assembler,
                               const Encode& encode) {
  DeferredFunction& deferred = *function.deferred;
  if (assembler) deferred.text->use(*assembler);
  encode(deferred.function, &*deferred.text, function);
  if (assembler) report(*assembler);
  function.chunk = std::move(deferred.chunk);
  function.deferred.reset();
}

void DeferredEncoder::run(std::span<CompiledFunction> functions, const Encode& encode,
                          const assembler::ParallelFor& parallel_for) {
  bool has_macros = false;
  std::vector<assembler::InlineText> texts;
  for (const ir::Module::TopLevelAssembly& each : module_.assembly) {
    texts.push_back({each.text, each.location.offset});
    has_macros |= may_define_macros(each.text);
  }

  struct Work {
    CompiledFunction* function;
    uint64_t first_number;
    bool may_use_macros;
  };
  std::vector<Work> work;
  uint64_t count = 0;
  for (CompiledFunction& function : functions) {
    if (!function.deferred) continue;
    const MachineFunction& code = function.deferred->function;
    const uint64_t first_number = count;
    for_each_text(code, [&](const Instruction& instruction) {
      has_macros |= may_define_macros(statement_of(code, instruction).text);
      ++count;
    });
    work.push_back({&function, first_number, has_macros});
  }

  parallel_for(work.size(), [&](size_t index) {
    CompiledFunction& function = *work[index].function;
    if (!start(function, work[index].first_number, work[index].may_use_macros)) return;
    const FunctionText& text = *function.deferred->text;
    if (!text.has_statements()) return complete(function, nullptr, encode);
    if (text.may_use_macros || !text.is_self_contained(options_)) return;
    assembler::InlineAssembler own(target_.machine(), options_);
    complete(function, &own, encode);
  });

  if (!texts.empty()) shared_->add_file_scope(texts, [this](std::string_view name) { return file_.find(name); });
  for (const Work& each : work) {
    if (each.function->deferred) complete(*each.function, &*shared_, encode);
  }
  shared_->finish();
  report(*shared_);
}

std::string DeferredEncoder::preamble() const {
  std::string text = file_.dialect().file_header();
  for (const ir::Module::TopLevelAssembly& each : module_.assembly) text += file_.framed(concat('\t', each.text));
  return text;
}

}  // namespace prism::codegen
