// Reads a module's text in two looks. The first numbers the symbols, counts the debug tables and gives each location
// a place in the source manager; the second reads everything.
#include <algorithm>

#include "middle/ir/text.h"
#include "middle/ir/text_function_parser.h"
#include "support/source_manager.h"

namespace prism::ir {
namespace {

using text::Reader;
using text::Token;

/// File, line and column.
using Place = std::array<uint32_t, 3>;

std::optional<Place> parse_place(std::string_view text) {
  constexpr uint32_t widest_line = 1 << 28;
  Place place{};
  const char* end = text.data() + text.size();
  const char* at = text.data();
  for (uint32_t& part : place) {
    if (at != text.data() && (at == end || *at++ != ':')) return std::nullopt;
    const auto result = std::from_chars(at, end, part);
    if (result.ec != std::errc()) return std::nullopt;
    at = result.ptr;
  }
  return at == end && place[2] >= 1 && place[2] <= widest_line ? std::optional(place) : std::nullopt;
}

/// The name that the header's list of files marks as that of the main source.
std::optional<std::string> main_file_of(std::string_view text) {
  text::Lexer lexer(text);
  Token previous;
  for (Token token = lexer.next(); token.kind != Token::Kind::End; previous = std::exchange(token, lexer.next())) {
    if (previous.kind == Token::Kind::LineEnd && token.text != "target" && token.text != "file") break;
    if (previous.kind == Token::Kind::String && token.text == "main") return text::bytes_of(previous);
  }
  return std::nullopt;
}

/// A row from which `link` leads back to itself, if there is any.
template <class IdType, class Row>
IdType find_cycle(const StableVector<IdType, Row>& table, IdType Row::*link) {
  IdVector<IdType, IdType> reached_from(table.size());
  for (IdType start : table.ids()) {
    IdType id = start;
    for (; id && !reached_from[id]; id = table[id].*link) reached_from[id] = start;
    if (id && reached_from[id] == start) return id;
  }
  return {};
}

class ModuleParser {
 public:
  ModuleParser(std::string_view text, Module& module, SourceManager& sources, Diagnostics& diagnostics,
               bool locates_all)
      : text_(text), module_(module), sources_(sources), reader_(text, module, diagnostics) {
    reader_.locates_all = locates_all;
  }

  std::vector<std::unique_ptr<Function>> parse();

 private:
  void parse_header();
  void look_ahead();
  void place_locations(const std::multimap<Place, std::string_view>& places);
  SourceLocation as_included(SourceLocation place, SourceLocation directive);
  void parse_macro();
  void parse_symbol();
  void parse_function();
  void check_symbols() const;

  template <class Table>
  auto& parse_row(Table& table) {
    reader_.row_number(table.size());
    auto& row = table[table.add({})];
    reader_.fields(row);
    return row;
  }

  std::string_view text_;
  Module& module_;
  SourceManager& sources_;
  Reader reader_;
  std::vector<FileId> files_;
  uint32_t next_location_ = 0;
  std::map<std::pair<SourceLocation, SourceLocation>, SourceLocation> included_places_;
  IdVector<SymbolId, Token> symbol_names_;
  IdVector<DebugTypeId, Token> type_lines_;
  IdVector<SymbolId, bool> has_body_;
  IdVector<SymbolId, bool> is_listed_as_label_;
  std::vector<std::unique_ptr<Function>> functions_;
};

void ModuleParser::parse_header() {
  reader_.expect("prism-ir");
  const Token version = reader_.token();
  if (reader_.number<uint32_t>() != text_format_version) {
    reader_.fail(version, "this compiler reads version ", text_format_version, " of the format, not ", version.text);
  }
  reader_.end_line();
  if (reader_.accept("target")) {
    const Token triple = reader_.token();
    if (reader_.string() != module_.target.triple) reader_.fail(triple, "the target is ", module_.target.triple);
    reader_.end_line();
  }
  for (; reader_.accept("file"); reader_.end_line()) {
    reader_.row_number(files_.size());
    files_.push_back(sources_.add_file_name(reader_.string()));
    reader_.accept("main");
  }
}

void ModuleParser::look_ahead() {
  std::multimap<Place, std::string_view> places;
  text::Lexer lexer(text_);
  std::string_view keyword;  // The first word of the line, while it is the previous token.
  bool starts_line = true;
  for (Token token = lexer.next(); token.kind != Token::Kind::End; token = lexer.next()) {
    if (token.kind == Token::Kind::Symbol && keyword == "symbol") {
      if (!reader_.symbols.try_emplace(token.text, symbol_names_.add(token)).second) {
        reader_.fail(token, "symbol '@", token.text, "' is declared twice");
      }
    } else if (token.kind == Token::Kind::Number) {
      reader_.type_count += keyword == "type";
      reader_.scope_count += keyword == "scope";
      reader_.variable_count += keyword == "variable";
    } else if (token.kind == Token::Kind::Location) {
      const std::optional<Place> place = parse_place(token.text);
      const bool is_valid = place && (*place)[0] < files_.size();
      if (is_valid && reader_.locations.try_emplace(token.text).second) places.emplace(*place, token.text);
    }
    keyword = starts_line ? token.text : "";
    starts_line = token.kind == Token::Kind::LineEnd;
  }
  has_body_.resize(symbol_names_.size());
  is_listed_as_label_.resize(symbol_names_.size());
  place_locations(places);
}

// Each place becomes a region of one character, in a blank line that is wide enough for all.
void ModuleParser::place_locations(const std::multimap<Place, std::string_view>& places) {
  uint32_t width = 0;
  for (const auto& [place, text] : places) width = std::max(width, place[2]);
  const SourceText& blank = sources_.add_text(std::string(width, ' '));
  next_location_ = static_cast<uint32_t>(text_.size() + 2);
  for (const auto& [place, text] : places) {
    const auto [file, line, column] = place;
    reader_.locations[text] = SourceLocation{next_location_};
    sources_.add_region({SourceLocation{next_location_++}, column - 1, &blank, files_[file], line - 1});
  }
}

/// The same place, in the reading of its file that the `#include` at `directive` began.
SourceLocation ModuleParser::as_included(SourceLocation place, SourceLocation directive) {
  if (!directive) return place;
  const auto [entry, is_new] = included_places_.try_emplace({place, directive}, SourceLocation{next_location_});
  if (is_new) {
    SourceRegion region = sources_.region(place);
    region.start = SourceLocation{next_location_++};
    region.included_from = directive;
    sources_.add_region(region);
  }
  return entry->second;
}

void ModuleParser::parse_macro() {
  const Token start = reader_.token();
  auto macro = reader_.read<DebugMacro>();
  if (!macro.location) reader_.fail(start, "a macro needs a location");
  std::vector<SourceLocation> directives;
  if (reader_.accept("from")) {
    do {
      directives.push_back(reader_.read<SourceLocation>());
    } while (reader_.is(Token::Kind::Location));
  }
  SourceLocation outer;
  for (; !directives.empty(); directives.pop_back()) outer = as_included(directives.back(), outer);
  macro.location = as_included(macro.location, outer);
  module_.debug.macros.push_back(std::move(macro));
}

void ModuleParser::parse_symbol() {
  const Token name = reader_.take(Token::Kind::Symbol, "a symbol");
  Symbol symbol;
  if (text::is_plain_name(name.text)) symbol.name = module_.strings.copy(name.text);
  reader_.fields(symbol);
  reader_.check_size(name, symbol.size);
  uint64_t end = 0;
  for (const Initializer::Reference& reference : symbol.initializer.references) {
    if (!reference.symbol || reference.offset < end || reference.offset > symbol.size ||
        !std::has_single_bit(reference.size) || reference.size > 8) {
      reader_.fail(name, "a reference is malformed or out of order");
    }
    end = reference.offset + reference.size;
  }
  if (std::max<uint64_t>(end, symbol.initializer.bytes.size()) > symbol.size) {
    reader_.fail(name, "the initializer is larger than the object");
  }
  if (symbol.is_indirect && !symbol.alias_of) reader_.fail(name, "an indirect function needs a resolver");
  module_.symbols.add(std::move(symbol));
}

void ModuleParser::parse_function() {
  const Token name = reader_.token();
  const Function& function = *functions_.emplace_back(text::parse_function(reader_));
  if (has_body_[function.symbol]) reader_.fail(name, "function '@", name.text, "' is defined twice");
  has_body_[function.symbol] = true;
  for (SymbolId label : function.labels) {
    if (is_listed_as_label_[label]) reader_.fail(symbol_names_[label], "this label is listed twice");
    is_listed_as_label_[label] = true;
  }
}

void ModuleParser::check_symbols() const {
  for (SymbolId id : module_.symbols.ids()) {
    const Symbol& symbol = module_.symbols[id];
    const auto require = [&](bool holds, std::string_view message) {
      if (!holds) reader_.fail(symbol_names_[id], message);
    };
    const bool is_label = symbol.kind == Symbol::Kind::Label;
    const bool needs_body = symbol.kind == Symbol::Kind::Function && symbol.is_defined && !symbol.alias_of;
    require(needs_body == has_body_[id],
            needs_body ? "this function has no body" : "only a defined function has a body");
    require(is_label || !is_listed_as_label_[id], "a function lists this symbol as a label, which it is not");
    require(!is_label || !symbol.is_defined || is_listed_as_label_[id], "no function lists this label");
    const bool has_name = symbol.linkage != Linkage::Private && !symbol.name.empty();
    require(has_name || symbol.is_defined || is_label, "a symbol that is private or has no name must be defined");
  }
  if (const SymbolId alias = find_cycle(module_.symbols, &Symbol::alias_of))
    reader_.fail(symbol_names_[alias], "this symbol is an alias of itself");
}

std::vector<std::unique_ptr<Function>> ModuleParser::parse() {
  parse_header();
  look_ahead();
  for (; !reader_.is(Token::Kind::End); reader_.end_line()) {
    const Token start = reader_.token();
    if (reader_.accept("symbol")) {
      parse_symbol();
    } else if (reader_.accept("function")) {
      parse_function();
    } else if (reader_.accept("assembly")) {
      module_.assembly.push_back(reader_.read<Module::TopLevelAssembly>());
    } else if (reader_.accept("register")) {
      module_.registers.push_back(reader_.read<Module::GlobalRegister>());
    } else if (reader_.accept("macro")) {
      parse_macro();
    } else if (reader_.accept("type")) {
      type_lines_.add(start);
      parse_row(module_.debug.types);
    } else if (reader_.accept("variable")) {
      parse_row(module_.debug.variables);
    } else if (reader_.accept("scope")) {
      const ScopeId parent = parse_row(module_.debug.scopes).parent;
      if (parent && parent.index + 1 >= module_.debug.scopes.size())
        reader_.fail(start, "a scope must follow its parent");
    } else {
      reader_.fail(start, "expected a symbol, a function, assembly, a register, or debug information");
    }
  }
  check_symbols();
  if (const DebugTypeId type = find_cycle(module_.debug.types, &DebugType::base))
    reader_.fail(type_lines_[type], "this type is its own base");
  for (const auto& function : functions_) module_.refresh_facts(*function);
  return std::move(functions_);
}

}  // namespace

std::string_view target_of_text(std::string_view text) {
  text::Lexer lexer(text);
  std::array<Token, 5> header;
  for (Token& token : header) token = lexer.next();
  const Token& triple = header.back();
  if (header[3].text != "target" || triple.kind != Token::Kind::String) return {};
  return triple.text.substr(1, triple.text.size() - 2);
}

std::vector<std::unique_ptr<Function>> parse_module(std::string_view file_name, std::string text, Module& module,
                                                    SourceManager& sources, Diagnostics& diagnostics,
                                                    bool locates_all) {
  const SourceText& source = sources.add_text(std::move(text));
  // The main file is the one that is named first.
  if (const std::optional<std::string> main_file = main_file_of(source.text())) sources.add_file_name(*main_file);
  sources.add_region({SourceLocation{1}, 0, &source, sources.add_file_name(file_name)});
  return ModuleParser(source.text(), module, sources, diagnostics, locates_all).parse();
}

}  // namespace prism::ir
