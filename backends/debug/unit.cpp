// The entries of a compilation unit, in this order: global variables; an abstract tree for each function that was
// inlined somewhere; a concrete tree for each function that has code; the callees that have none here; the types.
// All but the last two are written side by side.
#include "backends/debug/unit.h"

#include <algorithm>
#include <deque>
#include <map>

#include "assembler/line_table.h"
#include "assembler/listing/spelling.h"
#include "backends/debug/lines.h"
#include "backends/debug/macros.h"
#include "backends/debug/plan.h"
#include "backends/debug/types.h"
#include "support/text.h"

namespace prism::debug {
namespace {

using assembler::Operand;
using ir::ScopeId;
using ir::VariableId;
using VariableKind = ir::DebugVariable::Kind;

std::string shown_path(const codegen::Options& options, std::string_view path) {
  return apply_prefix_mappings(options.debug_prefix_mappings, path);
}

class PartWriter {
 public:
  explicit PartWriter(const Plan& plan)
      : plan_(plan),
        dialect_(Dialect::of(target_.options.dwarf_version)),
        writer_(target_.machine(), dialect_.version, plan.id_count()),
        types_(debug_, plan.sources, target_.options, writer_),
        range_lists_(writer_.section_start(dialect_.range_lists)) {}

  EntryWriter& writer() { return writer_; }

  void write_head(bool has_functions) {
    const codegen::Options& options = target_.options;
    writer_.add_unit_header();
    writer_.begin(Tag::CompileUnit).string(At::Producer, options.producer).number(At::Language, dialect_.language);
    writer_.string(At::Name, shown_path(options, plan_.sources.file_name(FileId(0))))
        .string(At::CompDir, options.compilation_directory);
    writer_.address(At::LowPc, {}).section_offset(At::Ranges, range_lists_, dialect_.lists_header_size);
    if (!debug_.macros.empty()) writer_.section_offset(dialect_.macros, writer_.section_start(macro_section), 0);
    writer_.section_offset(At::StmtList, writer_.section_start(".debug_line"), 0);
    has_functions ? writer_.end_with_later_children() : writer_.end_with_children();
    if (has_variables()) write_globals();
    for (ScopeId function : plan_.inlined_functions) write_abstract_function(function);
  }

  void write_functions(std::span<const PlacedFunction> functions, std::span<const FunctionLists> lists) {
    for (size_t index = 0; index < functions.size(); ++index) write_function(functions[index], lists[index]);
  }

  /// What all the parts have referred to.
  void write_tail(const std::deque<PartWriter>& parts) {
    IdVector<SymbolId, bool> is_declared(module_.symbols.size());
    for (const PartWriter& part : parts) {
      if (&part != this) types_.adopt_pending(part.types_);
      for (SymbolId callee : part.undefined_callees_) {
        if (is_declared[callee]) continue;
        is_declared[callee] = true;
        writer_.begin(Tag::Subprogram, plan_.function_entry(callee)).string(At::Name, module_.symbols[callee].name);
        writer_.flag(At::External).flag(At::Declaration).end();
      }
    }
    types_.write_pending();
    writer_.end_children();
  }

 private:
  bool has_variables() const { return plan_.has_variables(); }

  // What abstract and concrete entries share.

  void add_declaration(const ir::DebugVariable& variable, EntryId type) {
    writer_.string(At::Name, variable.name).flag(At::Artificial, variable.is_artificial);
    types_.add_location(variable.location);
    writer_.reference(At::Type, type);
  }

  void add_declaration(const ir::DebugScope& function) {
    writer_.string(At::Name, function.name).flag(At::External, function.is_external);
    if (function.symbol && module_.symbols[function.symbol].name != function.name) {
      writer_.string(At::LinkageName, module_.symbols[function.symbol].name);
    }
    types_.add_location(function.location);
    writer_.flag(At::Artificial, function.is_artificial).flag(At::Noreturn, function.is_noreturn);
    if (!function.type || !has_variables()) return;
    const ir::DebugType& type = function_type(function);
    writer_.flag(At::Prototyped, type.has_prototype).reference(At::Type, types_.refer_to(type.base));
  }

  const ir::DebugType& function_type(const ir::DebugScope& function) const {
    ir::DebugTypeId type = function.type;
    while (debug_.types[type].kind != ir::DebugType::Kind::Function && debug_.types[type].base)
      type = debug_.types[type].base;
    return debug_.types[type];
  }

  void write_ellipsis(const ir::DebugScope& scope) {
    if (scope.type && function_type(scope).is_variadic) writer_.begin(Tag::UnspecifiedParameters).end();
  }

  static Tag tag_of(const ir::DebugVariable& variable) {
    return variable.kind == VariableKind::Parameter ? Tag::FormalParameter : Tag::Variable;
  }

  // Variables that have a symbol.

  void write_globals() {
    for (VariableId id : debug_.variables.ids()) {
      const ir::DebugVariable& variable = debug_.variables[id];
      if (variable.scope) continue;
      if (!variable.symbol) {
        // It was optimized away before the module came here.
        writer_.begin(Tag::Variable);
        add_declaration(variable, types_.refer_to(variable.type));
        writer_.end();
      } else if (plan_.exists(variable.symbol)) {
        write_static(variable);
      }
    }
  }

  void write_static(const ir::DebugVariable& variable) {
    const ir::Symbol& symbol = module_.symbols[variable.symbol];
    writer_.begin(Tag::Variable);
    add_declaration(variable, types_.refer_to(variable.type));
    writer_.flag(At::External, !symbol.is_local()).flag(At::Declaration, !symbol.is_defined);
    if (symbol.is_defined && plan_.exists(variable.symbol)) add_static_location(variable.symbol);
    writer_.end();
  }

  void add_static_location(SymbolId symbol) {
    const unsigned size = target_.facts.pointer_size;
    std::vector<uint8_t> bytes(1 + size);
    if (module_.symbols[symbol].tls_model == ir::TlsModel::None) {
      bytes[0] = static_cast<uint8_t>(Op::Addr);
      writer_.expression(At::Location, bytes, Operand::symbol(symbol), 1);
    } else if (const auto offset = target_.debug_tls_offset(symbol)) {
      bytes[0] = static_cast<uint8_t>(size == 4 ? Op::Const4u : Op::Const8u);
      bytes.push_back(static_cast<uint8_t>(dialect_.tls_address));
      writer_.expression(At::Location, bytes, *offset, 1);
    }
  }

  // Abstract trees.

  void write_abstract_function(ScopeId id) {
    const ir::DebugScope& scope = debug_.scopes[id];
    writer_.begin(Tag::Subprogram, plan_.abstract_entry(id));
    add_declaration(scope);
    writer_.number(At::Inline, scope.is_declared_inline ? declared_inlined : inlined).end_with_children();
    write_abstract_contents(id);
    writer_.end_children();
  }

  void write_abstract_contents(ScopeId scope) {
    for (VariableId id = plan_.variables.first(scope); id; id = plan_.variables.next(id)) {
      const ir::DebugVariable& variable = debug_.variables[id];
      if (variable.symbol) {
        write_static(variable);
        continue;
      }
      writer_.begin(tag_of(variable), plan_.abstract_entry(id));
      add_declaration(variable, types_.refer_to(variable.type));
      writer_.end();
    }
    write_ellipsis(debug_.scopes[scope]);
    for (ScopeId block = plan_.blocks.first(scope); block; block = plan_.blocks.next(block)) {
      const EntryId entry = plan_.abstract_entry(block);
      if (entry) writer_.begin(Tag::LexicalBlock, entry).end_with_children();
      write_abstract_contents(block);
      if (entry) writer_.end_children();
    }
  }

  // Concrete trees.

  void write_function(const PlacedFunction& function, const FunctionLists& lists) {
    const FunctionInfo& info = *function.info;
    if (info.scopes.empty()) return;
    function_ = &function;
    lists_ = &lists;
    bounds_.clear();

    const InstanceId root(0);
    const ScopeId scope = info.scopes[root].scope;
    writer_.begin(Tag::Subprogram, plan_.function_entry(function.symbol))
        .reference(At::AbstractOrigin, plan_.abstract_entry(scope));
    if (!plan_.abstract_entry(scope)) add_declaration(debug_.scopes[scope]);
    add_ranges(root);
    const uint8_t frame_base[] = {static_cast<uint8_t>(Op::CallFrameCfa)};
    writer_.expression(At::FrameBase, frame_base)
        .flag(dialect_.all_tail_calls, target_.options.optimize && has_variables())
        .end_with_children();
    write_variables(root);
    if (!plan_.abstract_entry(scope)) write_ellipsis(debug_.scopes[scope]);
    write_inner_scopes(info);
    for (const CallSite& call : info.calls) write_call(call);
    writer_.end_children();
  }

  /// Inlined calls nest as deeply as a chain of functions is long, so the path through the tree is kept in a list.
  void write_inner_scopes(const FunctionInfo& info) {
    const Groups<InstanceId> children(info.scopes.size(), info.scopes.size(),
                                      [&](InstanceId id) { return info.scopes[id].parent; });
    std::vector<std::pair<InstanceId, bool>> path;
    for (InstanceId id = children.first(InstanceId(0)); id || !path.empty();) {
      if (id) {
        path.emplace_back(id, begin_scope(id));
        id = children.first(id);
        continue;
      }
      if (path.back().second) writer_.end_children();
      id = children.next(path.back().first);
      path.pop_back();
    }
  }

  /// Returns whether it has an entry.
  bool begin_scope(InstanceId id) {
    const ScopeInstance& instance = function_->info->scopes[id];
    const bool is_call = !debug_.scopes[instance.scope].parent;
    if (!is_call && !plan_.variables.first(instance.scope)) return false;
    writer_.begin(is_call ? Tag::InlinedSubroutine : Tag::LexicalBlock);
    writer_.reference(At::AbstractOrigin, plan_.abstract_entry(instance.scope));
    add_ranges(id);
    types_.add_location(instance.call, At::CallFile, At::CallLine, At::CallColumn);
    writer_.end_with_children();
    write_variables(id);
    return true;
  }

  void add_ranges(InstanceId id) {
    if (const uint32_t list = lists_->ranges[id]; list != FunctionLists::no_list) {
      writer_.section_offset(At::Ranges, range_lists_, lists_->ranges_start + list);
      return;
    }
    const CodeRange range = function_->info->scopes[id].ranges.front();
    writer_.address(At::LowPc, function_->start, range.begin).number(At::HighPc, range.end - range.begin);
  }

  void write_variables(InstanceId scope) {
    const ScopeInstance& instance = function_->info->scopes[scope];
    for (VariableId id = plan_.variables.first(instance.scope); id; id = plan_.variables.next(id)) {
      const ir::DebugVariable& variable = debug_.variables[id];
      if (!variable.symbol) {
        write_local(scope, id);
      } else if (!plan_.abstract_entry(instance.scope)) {
        write_static(variable);
      }
    }
  }

  void write_local(InstanceId scope, VariableId id) {
    const ir::DebugVariable& variable = debug_.variables[id];
    const ir::InlineId inlined_at = function_->info->scopes[scope].inlined_at;
    const bool has_own_type = types_.is_variably_modified(variable.type);
    const auto entry_of = [&](VariableId count) {
      const auto bound = bounds_.find({count, inlined_at});
      return bound == bounds_.end() ? EntryId() : bound->second;
    };
    const EntryId type =
        has_own_type ? types_.write_with_bounds(variable.type, entry_of) : types_.refer_to(variable.type);

    const EntryId entry = variable.is_artificial ? bounds_[{id, inlined_at}] = writer_.new_entry() : EntryId();
    writer_.begin(tag_of(variable), entry).reference(At::AbstractOrigin, plan_.abstract_entry(id));
    if (!plan_.abstract_entry(id)) {
      add_declaration(variable, type);
    } else if (has_own_type) {
      writer_.reference(At::Type, type);
    }
    add_whereabouts(scope, id);
    writer_.end();
  }

  void add_whereabouts(InstanceId scope, VariableId id) {
    const std::vector<VariableInstance>& located = function_->info->variables;
    const auto key_of = [](const VariableInstance& each) { return std::pair(each.scope, each.variable); };
    const auto found = std::ranges::lower_bound(located, std::pair(scope, id), {}, key_of);
    if (found == located.end() || key_of(*found) != std::pair(scope, id)) return;
    if (const uint32_t list = lists_->locations[found - located.begin()]; list != FunctionLists::no_list) {
      if (!location_lists_) location_lists_ = writer_.section_start(dialect_.location_lists);
      writer_.section_offset(At::Location, location_lists_, lists_->locations_start + list);
    } else if (is_usable(found->home)) {
      add_expression(At::Location, found->home);
    }
  }

  bool is_usable(const Expression& expression) const {
    return expression.size != 0 && (!expression.symbol || plan_.exists(expression.symbol));
  }

  void add_expression(At attribute, const Expression& expression) {
    const Operand address = expression.symbol ? Operand::symbol(expression.symbol) : Operand::none();
    writer_.expression(attribute, function_->info->bytes_of(expression), address, expression.symbol_at);
  }

  void write_call(const CallSite& call) {
    if (call.callee && !plan_.has_concrete_tree[call.callee]) undefined_callees_.push_back(call.callee);
    writer_.begin(dialect_.call_site).address(dialect_.return_pc, function_->start, call.return_offset);
    writer_.flag(dialect_.tail_call, call.is_tail_call);
    if (call.callee) writer_.reference(dialect_.call_origin, plan_.function_entry(call.callee));
    if (call.argument_count == 0) return writer_.end();

    writer_.end_with_children();
    for (const auto& argument :
         std::span(function_->info->arguments).subspan(call.first_argument, call.argument_count)) {
      if (!is_usable(argument.value)) continue;
      writer_.begin(dialect_.call_site_parameter);
      add_expression(At::Location, argument.location);
      add_expression(dialect_.call_value, argument.value);
      writer_.end();
    }
    writer_.end_children();
  }

  const Plan& plan_;
  const ir::Module& module_ = plan_.module;
  const ir::DebugInfo& debug_ = module_.debug;
  const codegen::Target& target_ = plan_.target;
  const Dialect& dialect_;
  EntryWriter writer_;
  TypeEntries types_;
  std::vector<SymbolId> undefined_callees_;  ///< Once for each call.
  assembler::LabelId range_lists_, location_lists_;

  // The function in hand.
  const PlacedFunction* function_ = nullptr;
  const FunctionLists* lists_ = nullptr;
  std::map<std::pair<VariableId, ir::InlineId>, EntryId> bounds_;  ///< The variables that hold the sizes of arrays.
};

void add_entries(const Plan& plan, std::span<const PlacedFunction> functions, std::span<const FunctionLists> lists,
                 assembler::Object& object, const assembler::ParallelFor& parallel_for) {
  constexpr size_t fewest_functions_in_a_part = 64, most_shares = 32;
  const bool has_functions =
      std::ranges::any_of(functions, [](const PlacedFunction& each) { return !each.info->scopes.empty(); });
  const size_t shares =
      has_functions ? std::clamp<size_t>(functions.size() / fewest_functions_in_a_part, 1, most_shares) : 0;
  std::deque<PartWriter> parts;
  std::vector<EntryWriter*> writers(shares + 1);
  for (EntryWriter*& writer : writers) writer = &parts.emplace_back(plan).writer();
  parallel_for(parts.size(), [&](size_t index) {
    if (index == 0) return parts[index].write_head(has_functions);
    const size_t first = functions.size() * (index - 1) / shares, count = functions.size() * index / shares - first;
    parts[index].write_functions(functions.subspan(first, count), lists.subspan(first, count));
  });
  parts.back().write_tail(parts);
  EntryWriter::join(writers, object, parallel_for);
}

void add_file_names(const SourceManager& sources, const codegen::Options& options, assembler::Object& object) {
  std::vector<std::string> names;
  for (uint32_t index = 0; index < sources.file_count(); ++index)
    names.push_back(shown_path(options, sources.file_name(FileId(index))));
  std::vector<assembler::LineFile> files;
  for (const std::string& name : names) files.push_back({name});
  const std::string_view directory = options.compilation_directory;
  assembler::add_line_header(object, options.dwarf_version, {&directory, 1}, files);
}

}  // namespace

std::string file_directives(const SourceManager& sources, const codegen::Options& options) {
  const auto name = [&](FileId file) {
    return assembler::string_literal(shown_path(options, sources.file_name(file)));
  };
  std::string text;
  if (options.dwarf_version >= 5)
    append(text, "\t.file 0 ", assembler::string_literal(options.compilation_directory), ' ', name(FileId(0)), '\n');
  for (uint32_t index = 0; index < sources.file_count(); ++index) {
    append(text, "\t.file ", file_number(FileId(index), options), ' ', name(FileId(index)), '\n');
  }
  return text;
}

void add_unit(const ir::Module& module, std::span<const PlacedFunction> functions, const SymbolTest& is_needed,
              const codegen::Target& target, const SourceManager& sources, assembler::Object& object,
              const assembler::ParallelFor& parallel_for) {
  // An address in debug information must not make the linker look for a symbol that the code does without.
  const SymbolTest exists = [&](SymbolId id) {
    const ir::Symbol& symbol = module.symbols[id];
    return symbol.is_defined && symbol.linkage != ir::Linkage::InlineOnly && is_needed(id);
  };
  const std::vector<FunctionLists> lists =
      add_lists(functions, module.debug, exists, Dialect::of(target.options.dwarf_version), object, parallel_for);
  add_entries(Plan(module, functions, exists, target, sources), functions, lists, object, parallel_for);
  if (!module.debug.macros.empty()) {
    object.append(describe_macros(module.debug, sources, target.options, target.machine()));
  }
  add_file_names(sources, target.options, object);
}

}  // namespace prism::debug
