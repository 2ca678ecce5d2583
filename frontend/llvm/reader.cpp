// A file may use anything before it defines it, and puts attributes and metadata last. So a first pass only notes
// where each thing is, skipping bodies, initializers and metadata at the speed of a search for brackets. Then come
// types, declarations, initializers, and at last the bodies, by when every symbol has its final facts.
#include "frontend/llvm/reader.h"

#include <optional>
#include <vector>

#include "frontend/llvm/conventions.h"
#include "frontend/llvm/debug_reader.h"
#include "frontend/llvm/function_reader.h"
#include "frontend/llvm/unit.h"
#include "support/diagnostics.h"
#include "support/source_manager.h"

namespace prism::llvm {
namespace {

using Kind = Token::Kind;

/// `= "..."`
Token read_setting(Lexer& lexer) {
  lexer.expect('=');
  return lexer.take(Kind::String, "a string");
}

class ModuleReader {
 public:
  ModuleReader(std::string_view file_name, const SourceText& source, const Options& options, ir::Module& module,
               SourceManager& sources)
      : file_name_(file_name),
        source_(source),
        text_(source.text()),
        options_(options),
        module_(module),
        sources_(sources),
        globals_(module),
        metadata_(text_) {}

  void read(const ir::Classifier& classifier, const FunctionSink& sink) {
    if (text_.size() >= limits::source_bytes) fail_at(0, "the file is too large");
    if (text_.starts_with("BC\xc0\xde")) fail_at(0, "this is LLVM's bitcode; 'llvm-dis' turns it into text");
    for (Lexer lexer(text_); !lexer.is(Kind::End);) survey_entity(lexer);

    TypeTable types(module_.target, layout_ ? DataLayout(module_.target, *layout_) : DataLayout(module_.target));
    define_types(types);
    Conventions conventions(module_.target, classifier, types);
    std::optional<DebugReader> debug;
    if (options_.reads_debug_info && metadata_.compile_unit())
      debug.emplace(metadata_, options_.directory, static_cast<uint32_t>(text_.size()), module_, sources_);
    register_text();

    Unit unit{text_, options_, module_, globals_, groups_, metadata_, types, conventions, debug ? &*debug : nullptr};
    for (Global& global : globals_.all()) read_declaration(unit, global);
    for (const Global& global : globals_.all()) read_value(unit, global);
    for (const Global& global : globals_.all()) settle_alias(unit, global);
    for (const Global& global : globals_.all()) {
      if (debug && !global.body.empty() && global.description) debug->name_function(global.description, global.symbol);
    }
    for (Global& global : globals_.all()) {
      if (!global.symbol || !module_.symbols[global.symbol].is_defined) continue;
      if (global.is_function) {
        sink(read_function(unit, global));
      } else if (debug && global.description) {
        debug->describe_variable(global.description, global.symbol);
      }
    }
    if (debug) debug->finish();
  }

  /// File number 0 names the compile unit, so this waits until debug information has had the chance to take it.
  void register_text() {
    if (std::exchange(is_registered_, true)) return;
    sources_.add_region({location_at(0), 0, &source_, sources_.add_file_name(file_name_)});
  }

 private:
  struct TypeDefinition {
    Token name;
    uint32_t offset;
  };

  void survey_entity(Lexer& lexer) {
    const Token first = lexer.token();
    if (lexer.is(Kind::Metadata)) return metadata_.note_definition(lexer);
    if (lexer.is("define") || lexer.is("declare")) return survey_function(lexer);
    if (lexer.accept("attributes")) return groups_.define(lexer);
    if (lexer.accept("target")) return read_target(lexer);
    if (lexer.accept("source_filename")) {
      read_setting(lexer);
    } else if (lexer.accept("module")) {
      lexer.expect("asm");
      add_assembly(lexer.take(Kind::String, "a string"));
    } else if (lexer.accept(Kind::Local)) {
      lexer.expect('=');
      lexer.expect("type");
      type_definitions_.push_back({first, lexer.offset()});
      lexer.skip_line();
    } else if (lexer.is(Kind::Global)) {
      globals_.add(first, first.offset);
      lexer.skip_line();
    } else if ((lexer.is(Kind::Word) && first.text[0] == '$') || lexer.is('^') || lexer.is("uselistorder")) {
      lexer.skip_line();
    } else {
      lexer.fail("expected a global, a function, a type, attributes or metadata");
    }
  }

  void survey_function(Lexer& lexer) {
    const uint32_t start = lexer.offset();
    const bool has_body = lexer.is("define");
    while (!lexer.is(Kind::Global) && !lexer.is(Kind::End)) lexer.advance();
    Global& global = globals_.add(lexer.take(Kind::Global, "the function's name"), start);
    global.is_function = true;
    if (!lexer.is('(')) lexer.fail("expected '('");
    if (!has_body) return lexer.skip_line();
    lexer.skip_brackets();
    while (!lexer.is('{')) {
      if (lexer.is(Kind::End) || lexer.is("define")) fail_at(start, "this function has no body");
      lexer.advance();
    }
    const uint32_t body = lexer.offset();
    lexer.skip_brackets();
    global.body = text_.substr(body, lexer.offset() - body);
  }

  void read_target(Lexer& lexer) {
    if (lexer.accept("datalayout")) {
      const Token layout = read_setting(lexer);
      if (!layout.text.empty()) layout_ = layout;
      return;
    }
    lexer.expect("triple");
    const Token triple = read_setting(lexer);
    if (!triple.text.empty() && !options_.accepts_triple(triple.text))
      fail_at(triple.offset, "this file is for ", triple.text, ", but the target is ", module_.target.triple);
  }

  /// LLVM cuts the text into its lines.
  void add_assembly(const Token& line) {
    if (module_.assembly.empty()) module_.assembly.push_back({"", location_at(line.offset)});
    append(module_.assembly.back().text, unescape(line.text), '\n');
  }

  void define_types(TypeTable& types) const {
    for (const TypeDefinition& definition : type_definitions_) types.declare(definition.name);
    for (const TypeDefinition& definition : type_definitions_) {
      Lexer lexer(text_, definition.offset);
      types.define(definition.name, lexer);
    }
  }

  std::string_view file_name_;
  const SourceText& source_;
  std::string_view text_;
  const Options& options_;
  ir::Module& module_;
  SourceManager& sources_;
  Globals globals_;
  Metadata metadata_;
  AttributeGroups groups_;
  std::optional<Token> layout_;
  std::vector<TypeDefinition> type_definitions_;
  bool is_registered_ = false;
};

}  // namespace

std::string target_of_text(const std::string& text) {
  try {
    for (Lexer lexer(text); lexer.is("source_filename") || lexer.accept("target"); lexer.skip_line()) {
      if (lexer.accept("triple")) return std::string(read_setting(lexer).text);
    }
  } catch (const ReadError&) {  // Reading the file reports it.
  }
  return "";
}

void read_module(std::string_view file_name, std::string text, const Options& options, const ir::Classifier& classifier,
                 ir::Module& module, SourceManager& sources, Diagnostics& diagnostics, const FunctionSink& sink) {
  ModuleReader reader(file_name, sources.add_text(std::move(text)), options, module, sources);
  try {
    reader.read(classifier, sink);
  } catch (const ReadError& error) {
    reader.register_text();
    diagnostics.fatal(location_at(error.offset), error.message);
  }
}

}  // namespace prism::llvm
