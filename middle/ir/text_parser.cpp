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
  IdVector<SymbolId, Token> symbol_names_;
  IdVector<SymbolId, bool> has_body_;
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
  place_locations(places);
}

// Each place becomes a region of one character, in a blank line that is wide enough for all.
void ModuleParser::place_locations(const std::multimap<Place, std::string_view>& places) {
  uint32_t width = 0;
  for (const auto& [place, text] : places) width = std::max(width, place[2]);
  const SourceText& blank = sources_.add_text(std::string(width, ' '));
  auto next = static_cast<uint32_t>(text_.size() + 2);
  for (const auto& [place, text] : places) {
    const auto [file, line, column] = place;
    reader_.locations[text] = SourceLocation{next};
    sources_.add_region({SourceLocation{next++}, column - 1, &blank, files_[file], line - 1});
  }
}

void ModuleParser::parse_symbol() {
  const Token name = reader_.take(Token::Kind::Symbol, "a symbol");
  Symbol symbol;
  if (text::is_plain_name(name.text)) symbol.name = module_.strings.copy(name.text);
  reader_.fields(symbol);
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
  module_.symbols.add(std::move(symbol));
}

void ModuleParser::parse_function() {
  const Token name = reader_.token();
  const Function& function = *functions_.emplace_back(text::parse_function(reader_));
  if (has_body_[function.symbol]) reader_.fail(name, "function '@", name.text, "' is defined twice");
  has_body_[function.symbol] = true;
  for (SymbolId label : function.labels) has_body_[label] = true;
}

void ModuleParser::check_symbols() const {
  for (SymbolId id : module_.symbols.ids()) {
    const Symbol& symbol = module_.symbols[id];
    const bool needs_body = symbol.kind != Symbol::Kind::Object && symbol.is_defined && !symbol.alias_of;
    if (needs_body == has_body_[id] || symbol.kind == Symbol::Kind::Label) continue;
    reader_.fail(symbol_names_[id], needs_body ? "this function has no body" : "only a defined function has a body");
  }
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
      module_.debug.macros.push_back(reader_.read<DebugMacro>());
    } else if (reader_.accept("type")) {
      parse_row(module_.debug.types);
    } else if (reader_.accept("variable")) {
      parse_row(module_.debug.variables);
    } else if (reader_.accept("scope")) {
      const ScopeId parent = parse_row(module_.debug.scopes).parent;
      if (parent && parent.index + 1 >= module_.debug.scopes.size())
        reader_.fail(start, "a scope must follow its parent");
    } else {
      reader_.fail(start, "expected a symbol, a function, assembly, or a type, scope or variable");
    }
  }
  check_symbols();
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
  sources.add_region({SourceLocation{1}, 0, &source, sources.add_file_name(file_name)});
  return ModuleParser(source.text(), module, sources, diagnostics, locates_all).parse();
}

}  // namespace prism::ir
