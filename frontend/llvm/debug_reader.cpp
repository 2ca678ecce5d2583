#include "frontend/llvm/debug_reader.h"

#include <algorithm>

namespace prism::llvm {
namespace {

using VariableKind = ir::DebugVariable::Kind;

constexpr uint32_t last_column = 4096;

}  // namespace

DebugReader::DebugReader(const Metadata& metadata, std::string_view directory, uint32_t text_size, ir::Module& module,
                         SourceManager& sources)
    : metadata_(metadata),
      directory_(directory),
      module_(module),
      sources_(sources),
      blank_line_(sources.add_text(std::string(last_column, ' '))),
      next_location_(text_size + 2) {
  file_of(metadata.read(metadata.compile_unit())["file"].node);
}

Node DebugReader::read(NodeId id, std::string_view kind) const {
  Node node = metadata_.read(id);
  if (node.kind != kind) fail_at(node.offset, "expected a '!", kind, "'");
  return node;
}

std::string_view DebugReader::name_of(const Node& node) {
  const std::string_view written = node.text("name");
  if (written.find('\\') == written.npos) return written;
  const std::string name = unescape(written);
  return module_.strings.copy(name.substr(0, name.find('\0')));
}

FileId DebugReader::file_of(NodeId id) {
  if (!id) return {};
  if (const auto known = files_.find(id); known != files_.end()) return known->second;
  const Node node = read(id, "DIFile");
  std::string path = unescape(node.text("filename"));
  const std::string directory = unescape(node.text("directory"));
  if (!path.starts_with('/') && !directory.empty() && directory != directory_) path = concat(directory, '/', path);
  return files_[id] = sources_.add_file_name(path.substr(0, path.find('\0')));
}

/// The source is not at hand, so each place is a region of one character in a blank line.
SourceLocation DebugReader::location_in(FileId file, const Node& node) {
  const auto line = static_cast<uint32_t>(node.number("line"));
  if (!file || line == 0) return {};
  const auto column = static_cast<uint32_t>(std::clamp<uint64_t>(node.number("column"), 1, last_column));
  const SourceLocation location{next_location_++};
  sources_.add_region({location, column - 1, &blank_line_, file, line - 1});
  return location;
}

DebugReader::Scope DebugReader::add_function(NodeId id, const Node& node) {
  const auto symbol = function_symbols_.find(id);
  const bool is_local = node.has_flag("spFlags", "DISPFlagLocalToUnit") || node.text("isLocal") == "true";
  const ir::ScopeId scope =
      module_.debug.scopes.add({.location = location_of(node),
                                .name = name_of(node),
                                .type = type_of(node["type"].node),
                                .symbol = symbol == function_symbols_.end() ? SymbolId() : symbol->second,
                                .is_external = !is_local,
                                .is_artificial = node.has_flag("flags", "DIFlagArtificial"),
                                .is_noreturn = node.has_flag("flags", "DIFlagNoReturn")});
  scope_facts_.add({scope});
  retained_lists_.push_back(node["retainedNodes"].node);
  return {scope, file_of(node["file"].node)};
}

/// Each arm of a chain of `else if` lies in the one before, so blocks beyond a depth count as their parent.
DebugReader::Scope DebugReader::add_block(const Node& node, Scope parent) {
  if (!parent.id) fail_at(node.offset, "this block lies in no function");
  const FileId file = node["file"].node ? file_of(node["file"].node) : parent.file;
  const ScopeFacts outer = scope_facts_[parent.id];
  if (node.kind == "DILexicalBlockFile" || outer.depth >= limits::nesting_depth) return {parent.id, file};
  scope_facts_.add({outer.function, outer.depth + 1});
  return {module_.debug.scopes.add({parent.id, location_in(file, node)}), file};
}

/// Gives none for the file's scope.
DebugReader::Scope DebugReader::scope_of(NodeId id) {
  SmallVector<NodeId, 4> blocks;
  Scope scope;
  while (id) {
    if (const auto [known, is_new] = scopes_.try_emplace(id); !is_new) {
      scope = known->second;
      break;
    }
    const Node node = metadata_.read(id);
    if (node.kind == "DISubprogram") scopes_[id] = scope = add_function(id, node);
    if (!node.kind.starts_with("DILexicalBlock")) break;
    blocks.push_back(std::exchange(id, node["scope"].node));
  }
  for (; !blocks.empty(); blocks.pop_back())
    scopes_[blocks.back()] = scope = add_block(metadata_.read(blocks.back()), scope);
  return scope;
}

/// Optimized code mentions its variables in any order, and some not at all, so their function lists them.
void DebugReader::add_retained_variables() {
  for (size_t index = 0; index < retained_lists_.size(); ++index) {  // NOLINT(modernize-loop-convert): it may grow.
    for (const Node::Field& field : metadata_.read(retained_lists_[index]).fields) {
      if (metadata_.kind_of(field.node) == "DILocalVariable") add_variable(field.node);
    }
  }
  retained_lists_.clear();
}

ir::VariableId DebugReader::add_variable(NodeId id) {
  if (const auto known = variables_.find(id); known != variables_.end()) return known->second;
  const Node node = read(id, "DILocalVariable");
  const ir::ScopeId scope = scope_of(node["scope"].node).id;
  if (!scope) fail_at(node.offset, "this variable lies in no function");
  return variables_[id] =
             module_.debug.variables.add({node.number("arg") != 0 ? VariableKind::Parameter : VariableKind::Local,
                                          node.has_flag("flags", "DIFlagArtificial"), name_of(node),
                                          type_of(node["type"].node), location_of(node), scope});
}

ir::VariableId DebugReader::variable_of(NodeId id) {
  add_retained_variables();
  return add_variable(id);
}

void DebugReader::describe_variable(NodeId description, SymbolId symbol) {
  const Node pair = read(description, "DIGlobalVariableExpression");
  const NodeId id = pair["var"].node;
  const Node node = read(id, "DIGlobalVariable");
  if (node.text("name").empty() || !globals_.insert(id).second) return;
  // An expression tells that an optimizer has split the variable or changed its type.
  if (!metadata_.read(pair["expr"].node).fields.empty()) symbol = {};
  const ir::ScopeId scope = scope_of(node["scope"].node).id;
  add_retained_variables();
  const VariableKind kind = node.text("isLocal") == "true" ? VariableKind::Static : VariableKind::Global;
  module_.debug.variables.add(
      {kind, false, name_of(node), type_of(node["type"].node), location_of(node), scope, symbol});
}

void DebugReader::finish() {
  // The unit also lists the variables that were optimized away.
  const NodeId globals = metadata_.read(metadata_.compile_unit())["globals"].node;
  for (const Node::Field& field : metadata_.read(globals).fields) describe_variable(field.node, {});
  describe_types();
}

ir::Position DebugReader::function_position(NodeId subprogram) {
  read(subprogram, "DISubprogram");
  const ir::ScopeId scope = scope_of(subprogram).id;
  add_retained_variables();
  return {module_.debug.scopes[scope].location, scope};
}

DebugReader::Place DebugReader::place_of(NodeId location) {
  if (const auto known = places_.find(location); known != places_.end()) return known->second;
  const Node node = read(location, "DILocation");
  const Scope scope = scope_of(node["scope"].node);
  if (!scope.id) fail_at(node.offset, "this location lies in no function");
  add_retained_variables();
  return places_[location] = {location_in(scope.file, node), scope.id, node["inlinedAt"].node, scope.file,
                              static_cast<uint32_t>(node.number("line"))};
}

}  // namespace prism::llvm
