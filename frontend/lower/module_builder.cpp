#include "frontend/lower/module_builder.h"

#include "frontend/lower/job.h"

namespace prism::frontend {
namespace {

ir::Visibility visibility_named(std::string_view name) {
  if (name == "hidden") return ir::Visibility::Hidden;
  if (name == "protected") return ir::Visibility::Protected;
  return name == "internal" ? ir::Visibility::Internal : ir::Visibility::Default;
}

ir::Visibility visibility_of(const Global& global, SymbolVisibility of_definitions) {
  if (global.linkage != Linkage::External) return ir::Visibility::Default;
  if (global.attributes.has(AttributeKind::Visibility))
    return visibility_named(global.attributes.text(AttributeKind::Visibility));
  constexpr ir::Visibility by_option[] = {ir::Visibility::Default, ir::Visibility::Protected, ir::Visibility::Hidden,
                                          ir::Visibility::Internal};
  const bool is_here = (global.is_defined || global.is_tentative) && !global.is_inline_only();
  return is_here ? by_option[static_cast<size_t>(of_definitions)] : ir::Visibility::Default;
}

ir::TlsModel tls_model_named(std::string_view name) {
  if (name == "local-exec") return ir::TlsModel::LocalExec;
  if (name == "initial-exec") return ir::TlsModel::InitialExec;
  return name == "local-dynamic" ? ir::TlsModel::LocalDynamic : ir::TlsModel::GlobalDynamic;
}

std::string_view section_of(const Attributes& attributes) {
  if (attributes.has(AttributeKind::NoInit)) return ".noinit";
  return attributes.has(AttributeKind::Persistent) ? ".persistent" : attributes.text(AttributeKind::Section);
}

/// The attribute `symver` means what the directive does.
void add_versions(const Global& global, ir::Module& module) {
  for (auto* version = global.attributes.argument(AttributeKind::Symver); version; version = version->next) {
    if (version->kind != AttributeKind::Symver) continue;
    module.assembly.push_back({concat(".symver ", global.symbol_name(), ", ", version->text), version->location});
  }
}

std::optional<uint16_t> priority(const Attributes& attributes, AttributeKind kind) {
  if (!attributes.has(kind)) return std::nullopt;
  const AttributeArgument* argument = attributes.argument(kind);
  return argument ? argument->number : UINT16_MAX;
}

uint8_t call_flags(const Attributes& attributes) {
  uint8_t flags = 0;
  if (attributes.has(AttributeKind::Cold)) flags |= ir::flag::Cold;
  if (attributes.has(AttributeKind::NoReturn)) return flags | ir::flag::NoReturn;
  if (attributes.has(AttributeKind::ReturnsTwice)) return flags | ir::flag::ReturnsTwice;
  if (attributes.has(AttributeKind::Const)) flags |= ir::flag::NoWrites | ir::flag::NoReads;
  if (attributes.has(AttributeKind::Pure)) flags |= ir::flag::NoWrites;
  return flags;
}

/// The size of a string's characters, if only the last is zero, so that the linker may merge it with others.
uint8_t mergeable_unit(const Global& string) {
  const std::vector<uint8_t>& bytes = string.data.bytes;
  const size_t unit = string.type->element->size();
  for (size_t start = 0; start + unit < bytes.size(); start += unit) {
    if (std::all_of(&bytes[start], &bytes[start + unit], std::logical_not())) return 0;
  }
  return unit;
}

std::string_view stem_of(const Global& global) {
  if (global.name) return global.name->name;
  return global.global_kind == GlobalKind::String  ? "string"
         : global.global_kind == GlobalKind::Label ? "label"
                                                   : "literal";
}

std::string interrupt_kind_of(const Attributes& attributes) {
  std::string words(attributes.text(AttributeKind::Interrupt));
  if (attributes.has(AttributeKind::KeepInterruptsMasked)) words += " keep_interrupts_masked";
  if (attributes.has(AttributeKind::UseDebugReturn)) words += " use_debug_exception_return";
  if (attributes.has(AttributeKind::UseShadowRegisters)) words += " use_shadow_register_set";
  return words;
}

ir::FunctionAttributes function_attributes(const Global& function, const FunctionBody& body, ir::Module& module) {
  using enum AttributeKind;
  const Attributes& attributes = function.attributes;
  const bool never_inline = attributes.has(NoInline) || attributes.has(NoIpa) || attributes.has(Naked);
  return {.always_inline = attributes.has(AlwaysInline) && !never_inline,
          .never_inline = never_inline,
          .is_declared_inline = function.is_inline,
          .is_cold = attributes.has(Cold),
          .is_noreturn = attributes.has(NoReturn),
          .calls_returns_twice = body.calls_returns_twice,
          .is_naked = attributes.has(Naked),
          .is_interrupt = attributes.has(Interrupt),
          .interrupt_kind = module.strings.copy(interrupt_kind_of(attributes)),
          .wants_stack_protector = attributes.has(StackProtect),
          .refuses_stack_protector = attributes.has(NoStackProtector)};
}

}  // namespace

ModuleBuilder::ModuleBuilder(Context& context, const ir::Classifier& classifier, ir::Module& module,
                             const FunctionSink& sink)
    : context_(context), classifier_(classifier), module_(module), sink_(sink), debug_(module.debug) {}

bool ModuleBuilder::is_root(const Global& global) const {
  if (global.linkage == Linkage::External) return !global.is_inline_only();
  const Attributes& attributes = global.attributes;
  if (attributes.has(AttributeKind::Constructor) || attributes.has(AttributeKind::Destructor)) return true;
  const LanguageOptions& language = context_.language;
  const bool is_kept = global.is_inline
                           ? language.keeps_inline_functions && !attributes.has(AttributeKind::AlwaysInline)
                           : language.keeps_static_functions;
  if (global.is_function() && is_kept) return true;
  // A static local goes with its function, and must not keep alive what only that function would.
  if (global.linkage == Linkage::None && (!global.symbol || !global.data.relocations.empty())) return false;
  // Without optimization an unused variable stays, for the debugger and for `what` strings.
  return attributes.has(AttributeKind::Used) ||
         (global.global_kind == GlobalKind::Object && !language.optimize && !global.alias_of && !global.is_constexpr);
}

SymbolId ModuleBuilder::need(Global& global) {
  if (global.symbol) return global.symbol;
  ir::Symbol symbol;
  if (global.linkage == Linkage::None && global.assembler_name.empty()) {
    symbol.name = module_.strings.copy(concat(stem_of(global), ".", needed_.size()));
  }
  global.symbol = module_.symbols.add(std::move(symbol));
  needed_.push_back(&global);
  if (global.is_defined) pending_.push_back(&global);
  return global.symbol;
}

ir::Linkage ModuleBuilder::linkage_of(const Global& global) const {
  const Attributes& attributes = global.attributes;
  if (global.linkage == Linkage::None) return global.name ? ir::Linkage::Internal : ir::Linkage::Private;
  if (attributes.has(AttributeKind::WeakRef)) return global.alias_of ? ir::Linkage::Internal : ir::Linkage::Weak;
  if (global.linkage == Linkage::Internal)
    return is_at_end_ && !global.is_defined ? ir::Linkage::External : ir::Linkage::Internal;
  if (attributes.has(AttributeKind::Weak)) return ir::Linkage::Weak;
  if (global.is_inline_only())
    return global.is_defined && !global.body ? ir::Linkage::InlineOnly : ir::Linkage::External;
  const bool may_be_common = (context_.language.common_symbols || attributes.has(AttributeKind::Common)) &&
                             !attributes.has(AttributeKind::NoCommon) && section_of(attributes).empty() &&
                             !attributes.has(AttributeKind::Retain) && !global.is_thread_local && !global.alias_of;
  return global.is_tentative && may_be_common ? ir::Linkage::Common : ir::Linkage::External;
}

void ModuleBuilder::describe_object(const Global& global, ir::Symbol& symbol) const {
  const Type* type = global.type;
  const Tag* tag = type->innermost_element()->tag;
  symbol.size = std::max(type->size(), global.flexible_size);
  symbol.alignment = std::max(global.requested_alignment, context_.types.preferred_alignment(type));
  // The x86-64 ABI promises this of arrays, and other compilers' vector code relies on it.
  const bool is_placed_freely =
      global.name && !global.requested_alignment && !global.attributes.has(AttributeKind::Section);
  if (context_.target.va_list == VaListKind::AreaOffsets && type->is_array() && symbol.size >= 16 && is_placed_freely &&
      symbol.is_defined) {
    symbol.alignment = std::max(symbol.alignment, 16U);
  }
  symbol.is_read_only = global.global_kind == GlobalKind::String ||
                        (type->is_const() && !type->is_volatile() && !(tag && tag->has_volatile_member));
  if (global.is_thread_local) {
    const std::string_view model = global.attributes.text(AttributeKind::TlsModel);
    symbol.tls_model = tls_model_named(model.empty() ? context_.language.tls_model : model);
  }
}

void ModuleBuilder::describe(const Global& global) {
  ir::Symbol& symbol = module_.symbols[global.symbol];
  const Attributes& attributes = global.attributes;
  if (global.linkage != Linkage::None || !global.assembler_name.empty()) symbol.name = global.symbol_name();
  symbol.location = global.location;
  symbol.linkage = linkage_of(global);
  symbol.visibility = visibility_of(global, context_.language.visibility);
  symbol.is_defined =
      global.is_inline_only() ? symbol.linkage == ir::Linkage::InlineOnly : global.is_defined || global.is_tentative;
  symbol.is_used = attributes.has(AttributeKind::Used) || (symbol.is_local() && global.is_defined && is_root(global));
  symbol.is_retained = attributes.has(AttributeKind::Retain);
  symbol.section = section_of(attributes);
  if (global.global_kind == GlobalKind::Label) {
    symbol.kind = ir::Symbol::Kind::Label;
    symbol.is_defined = true;
  } else if (global.is_function()) {
    symbol.kind = ir::Symbol::Kind::Function;
    symbol.alignment = std::max(global.requested_alignment, 1U);
    symbol.is_indirect = attributes.has(AttributeKind::Ifunc);
    symbol.is_always_inline = attributes.has(AttributeKind::AlwaysInline);
    if (attributes.has(AttributeKind::ShortCall)) symbol.call_range = ir::CallRange::Short;
    if (attributes.has(AttributeKind::LongCall)) symbol.call_range = ir::CallRange::Long;
    symbol.call_error = attributes.text(AttributeKind::Error);
    symbol.call_warning = attributes.text(AttributeKind::Warning);
    if (symbol.is_defined) symbol.constructor_priority = priority(attributes, AttributeKind::Constructor);
    if (symbol.is_defined) symbol.destructor_priority = priority(attributes, AttributeKind::Destructor);
  } else {
    describe_object(global, symbol);
  }
}

/// The parser may still read a constant object's value, so those bytes move only at the end of the file.
void ModuleBuilder::move_data(Global& object) {
  ir::Symbol& symbol = module_.symbols[object.symbol];
  if (object.global_kind == GlobalKind::String) symbol.string_unit = mergeable_unit(object);
  symbol.initializer.bytes = std::move(object.data.bytes);
  symbol.initializer.references.reserve(object.data.relocations.size());
  for (const DataRelocation& relocation : object.data.relocations) {
    const SymbolId subtracted = relocation.subtracted ? relocation.subtracted->symbol : SymbolId();
    symbol.initializer.references.push_back(
        {relocation.offset, relocation.target->symbol, subtracted, relocation.addend, relocation.size});
  }
}

void ModuleBuilder::hand_over(Global& function) {
  auto job = std::make_shared<LoweringJob>(
      LoweringJob{context_.language, context_.target, classifier_, std::move(function.body), function.symbol});
  const FunctionBody& body = *job->body;
  const Attributes& attributes = function.attributes;
  job->attributes = function_attributes(function, body, module_);
  for (const Global* each : context_.global_registers) job->global_registers.push_back(each->assembler_name);
  job->wraps = context_.language.signed_overflow_wraps || attributes.has(AttributeKind::WrapsOnOverflow);
  job->aliases_anything = !context_.language.strict_aliasing || attributes.has(AttributeKind::NoStrictAliasing);
  job->contracts_floats = context_.language.contract_floats && !attributes.has(AttributeKind::NoContraction);
  describe(function);
  job->references.resize(body.references.size());
  for (size_t index = 0; index < body.references.size(); ++index) {
    Global* global = body.references[index];
    if (!global) continue;
    if (global->is_register) {
      job->references[index].register_name = global->assembler_name;
      continue;
    }
    const SymbolId symbol = need(*global);
    describe(*global);
    job->references[index] = {symbol, module_.facts_of(symbol), call_flags(global->attributes)};
  }
  for (const BlockStatement* block : body.blocks) {
    for (Entity* entity : block->entities) {
      if (entity->kind == EntityKind::Global && static_cast<Global*>(entity)->owner)
        need(*static_cast<Global*>(entity));
    }
  }
  if (context_.language.debug_info) debug_.add_function(function, *job);
  sink_(PendingFunction(std::move(job)));
}

void ModuleBuilder::process_pending() {
  // The list grows while it is read.
  for (size_t index = 0; index < pending_.size(); ++index) {
    Global& global = *pending_[index];
    if (global.alias_of) module_.symbols[global.symbol].alias_of = need(*global.alias_of);
    for (const DataRelocation& relocation : global.data.relocations) {
      need(*relocation.target);
      if (relocation.subtracted) need(*relocation.subtracted);
    }
    if (!global.body) continue;
    // Up to the end of the file, an inline-only body may become the external one, or give way to another.
    const bool may_be_inlined = context_.language.optimize || global.attributes.has(AttributeKind::AlwaysInline);
    if (!global.is_inline_only() || (is_at_end_ && may_be_inlined && !global.may_be_null())) hand_over(global);
  }
  pending_.clear();
}

void ModuleBuilder::update() {
  for (Global* global : context_.changed_definitions) {
    if (global->symbol) {
      pending_.push_back(global);
    } else if (is_root(*global)) {
      need(*global);
    }
  }
  process_pending();
}

void ModuleBuilder::finish() {
  is_at_end_ = true;
  for (const Global* each : context_.global_registers)
    module_.registers.push_back({each->assembler_name, each->location});
  // Without optimization gcc emits unused static functions, and assembly may be all that calls them.
  if (context_.has_assembly && !context_.language.optimize) {
    for (Global& global : context_.globals) {
      if (global.linkage != Linkage::Internal || !global.is_function() || !global.is_defined || global.is_inline)
        continue;
      global.attributes.add(AttributeKind::Used);
      need(global);
    }
  }
  std::copy_if(needed_.begin(), needed_.end(), std::back_inserter(pending_),
               [](const Global* global) { return global->body != nullptr; });
  update();
  for (Global* global : needed_) {
    describe(*global);
    if (module_.symbols[global->symbol].is_defined) add_versions(*global, module_);
    if (global->is_function() || !global->is_defined || global->alias_of) continue;
    move_data(*global);
    if (context_.language.debug_info && global->linkage != Linkage::None) debug_.add_global(*global);
  }
  for (auto [text, location] : context_.top_level_assembly) module_.assembly.push_back({std::string(text), location});
  debug_.finish();
}

}  // namespace prism::frontend
