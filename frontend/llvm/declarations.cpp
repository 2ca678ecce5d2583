// Reads the lines that declare global variables, aliases and functions.
#include <algorithm>

#include "frontend/llvm/unit.h"

namespace prism::llvm {
namespace {

using ir::Linkage;
using Kind = Token::Kind;

struct LinkageWord {
  Spelling<20> name;
  Linkage linkage;
};

/// The members of a `comdat` are weak, so the linker picks one copy without being told of the group.
constexpr LinkageWord linkage_words[] = {{"private", Linkage::Private},   {"internal", Linkage::Internal},
                                         {"external", Linkage::External}, {"extern_weak", Linkage::Weak},
                                         {"weak", Linkage::Weak},         {"weak_odr", Linkage::Weak},
                                         {"linkonce", Linkage::Weak},     {"linkonce_odr", Linkage::Weak},
                                         {"common", Linkage::Common},     {"available_externally", Linkage::InlineOnly},
                                         {"appending", Linkage::External}};

struct TlsWord {
  Spelling<12> name;
  ir::TlsModel model;
};

constexpr TlsWord tls_words[] = {{"localdynamic", ir::TlsModel::LocalDynamic},
                                 {"initialexec", ir::TlsModel::InitialExec},
                                 {"localexec", ir::TlsModel::LocalExec}};

class DeclarationReader {
 public:
  DeclarationReader(Unit& unit, Global& global)
      : unit_(unit),
        global_(global),
        symbol_(global.symbol ? unit.module.symbols[global.symbol] : unused_symbol_),
        lexer_(unit.text, global.start) {}

  void read_variable() {
    lexer_.advance();
    lexer_.expect('=');
    symbol_.is_defined = !lexer_.is("external") && !lexer_.is("extern_weak");
    read_linkage();
    if (lexer_.accept("thread_local")) read_tls_model();
    const bool has_own_address = !lexer_.accept("unnamed_addr");
    lexer_.accept("local_unnamed_addr");
    const bool is_initialized_outside = lexer_.accept("externally_initialized");
    if (lexer_.is("addrspace")) lexer_.fail("address spaces are not supported");
    if (lexer_.is("alias") || lexer_.is("ifunc")) return read_alias();

    symbol_.is_read_only = lexer_.accept("constant");
    if (!symbol_.is_read_only) lexer_.expect("global");
    symbol_.is_read_only &= !is_initialized_outside;
    global_.type = unit_.types.read_sized(lexer_);
    symbol_.size = global_.type->size;
    symbol_.alignment = global_.type->alignment;
    if (symbol_.is_defined) {
      // Where none is stated, LLVM's optimizer relies on the alignment that its back ends prefer, which is at most
      // this.
      symbol_.alignment = std::max(symbol_.alignment, symbol_.size >= 16 ? 16U : 8U);
      global_.value_offset = lexer_.offset();
      skip_initializer();
    }
    while (lexer_.accept(',')) {
      if (!accept_property()) lexer_.fail("expected 'align', 'section', 'comdat' or metadata");
    }
    if (lexer_.is(Kind::Hash)) lexer_.fail("attributes of variables are not supported");
    if (symbol_.linkage == Linkage::InlineOnly) forget_definition();
    // Without optimization an unused variable stays, as it does in C.
    symbol_.is_used = symbol_.linkage == Linkage::Internal && !unit_.options.optimize;
    if (symbol_.tls_model != ir::TlsModel::None) give_name();
    if (!has_own_address && symbol_.linkage == Linkage::Private && is_array_of_bytes()) symbol_.string_unit = 1;
  }

  void read_function() {
    lexer_.advance();
    while (lexer_.is(Kind::Metadata)) accept_property();
    symbol_.kind = ir::Symbol::Kind::Function;
    symbol_.is_defined = !global_.body.empty();
    read_linkage();
    give_name();
    if (symbol_.linkage == Linkage::Common) lexer_.fail("a function cannot be 'common'");
    Prototype& prototype = global_.prototype;
    prototype.convention = read_calling_convention(lexer_);
    read_parameter_attributes(lexer_, unit_.types, prototype.result);
    prototype.result.type = unit_.types.read(lexer_);
    lexer_.take(Kind::Global, "the function's name");
    read_parameters();
    if (!lexer_.accept("unnamed_addr")) lexer_.accept("local_unnamed_addr");
    unit_.groups.read(lexer_, global_.attributes);
    if (symbol_.is_defined) read_rest_of_header();
    describe_function();
  }

 private:
  void read_linkage() {
    if (const LinkageWord* word = accept_word(linkage_words, lexer_)) symbol_.linkage = word->linkage;
    if (!symbol_.is_defined && symbol_.linkage != Linkage::External && symbol_.linkage != Linkage::Weak)
      fail_at(global_.name.offset, "a declaration cannot have this linkage");
    if (!lexer_.accept("dso_local")) lexer_.accept("dso_preemptable");
    if (lexer_.accept("hidden")) symbol_.visibility = ir::Visibility::Hidden;
    if (lexer_.accept("protected")) symbol_.visibility = ir::Visibility::Protected;
    lexer_.accept("default");
  }

  /// Only plain data can do without a symbol in the object.
  void give_name() { symbol_.linkage = std::max(symbol_.linkage, Linkage::Internal); }

  void read_tls_model() {
    symbol_.tls_model = ir::TlsModel::GlobalDynamic;
    if (!lexer_.accept('(')) return;
    const TlsWord* word = accept_word(tls_words, lexer_);
    if (!word) lexer_.fail("expected a model of thread-local storage");
    symbol_.tls_model = word->model;
    lexer_.expect(')');
  }

  void read_alias() {
    if (!symbol_.is_defined || symbol_.linkage >= Linkage::Common) lexer_.fail("an alias cannot have this linkage");
    give_name();
    symbol_.is_indirect = lexer_.is("ifunc");
    lexer_.advance();
    symbol_.size = unit_.types.read(lexer_)->size;
    lexer_.expect(',');
    global_.value_offset = lexer_.offset();
    if (!global_.symbol) fail_at(global_.name.offset, "an alias cannot have this name");
  }

  /// A constant is words, then a name, a number, a string or something in brackets.
  void skip_initializer() {
    const bool is_angled = lexer_.accept('<');
    if (is_angled && !lexer_.is('{')) {
      while (!lexer_.is('>') && !lexer_.is(Kind::End)) lexer_.is('(') ? lexer_.skip_brackets() : lexer_.advance();
    } else if (is_listed("zeroinitializer null undef poison true false", lexer_.token().text)) {
      lexer_.advance();
    } else {
      while (lexer_.accept(Kind::Word)) continue;
      lexer_.is(Kind::Mark) ? lexer_.skip_brackets() : lexer_.advance();
    }
    if (is_angled) lexer_.expect('>');
  }

  /// What may follow both a variable's initializer and a function's attributes.
  bool accept_property() {
    if (lexer_.accept("align")) {
      symbol_.alignment = lexer_.take_alignment();
    } else if (lexer_.accept("section")) {
      symbol_.section = unit_.module.strings.copy(unescape(lexer_.take(Kind::String, "a section's name").text));
    } else if (lexer_.accept("comdat")) {
      if (lexer_.is('(')) lexer_.skip_brackets();
    } else if (lexer_.is(Kind::Metadata)) {
      const bool is_description = lexer_.take(Kind::Metadata, "metadata").text == "dbg";
      const NodeId node = unit_.metadata.read_reference(lexer_);
      if (is_description && !global_.description) global_.description = node;
    } else {
      return false;
    }
    return true;
  }

  void read_parameters() {
    Prototype& prototype = global_.prototype;
    lexer_.expect('(');
    if (lexer_.accept(')')) return;
    do {
      prototype.is_variadic = lexer_.accept("...");
      if (prototype.is_variadic) break;
      Parameter& parameter = prototype.parameters.emplace_back();
      parameter.type = symbol_.is_defined ? unit_.types.read_first_class(lexer_) : unit_.types.read(lexer_);
      read_parameter_attributes(lexer_, unit_.types, parameter);
      global_.parameter_names.push_back(lexer_.is(Kind::Local) ? lexer_.take(Kind::Local, "a name") : Token());
    } while (lexer_.accept(','));
    lexer_.expect(')');
    prototype.named_count = prototype.parameters.size();
  }

  void read_rest_of_header() {
    while (accept_property()) continue;
    if (lexer_.is("personality")) lexer_.fail("exception handling is not supported");
    if (lexer_.is(Kind::Word)) lexer_.fail("'", lexer_.token().text, "' is not supported in a function's header");
    if (lexer_.token().text.data() != global_.body.data()) lexer_.fail("expected '{'");
    if (!global_.symbol) fail_at(global_.name.offset, "an intrinsic cannot be defined");
  }

  void describe_function() {
    const FunctionAttributes& attributes = global_.attributes;
    symbol_.is_always_inline = attributes.has(FunctionAttributes::AlwaysInline);
    symbol_.call_error = attributes.call_error;
    symbol_.call_warning = attributes.call_warning;
    if (attributes.has(FunctionAttributes::LongCall)) symbol_.call_range = ir::CallRange::Long;
    if (attributes.has(FunctionAttributes::ShortCall)) symbol_.call_range = ir::CallRange::Short;
    if (symbol_.linkage == Linkage::InlineOnly && !unit_.options.optimize && !symbol_.is_always_inline)
      forget_definition();
  }

  void forget_definition() {
    symbol_.linkage = Linkage::External;
    symbol_.is_defined = false;
  }

  bool is_array_of_bytes() const {
    return symbol_.is_read_only && symbol_.alignment == 1 && symbol_.section.empty() &&
           symbol_.tls_model == ir::TlsModel::None && global_.type->is(Type::Kind::Array) &&
           global_.type->element->width == 8;
  }

  Unit& unit_;
  Global& global_;
  ir::Symbol unused_symbol_;
  ir::Symbol& symbol_;
  Lexer lexer_;
};

}  // namespace

void read_declaration(Unit& unit, Global& global) {
  DeclarationReader reader(unit, global);
  global.is_function ? reader.read_function() : reader.read_variable();
}

void settle_alias(Unit& unit, const Global& global) {
  auto& symbols = unit.module.symbols;
  if (!global.symbol || !symbols[global.symbol].alias_of) return;
  ir::Symbol& alias = symbols[global.symbol];
  const ir::Symbol* end = &alias;
  for (unsigned steps = 0; end->alias_of; end = &symbols[end->alias_of]) {
    if (++steps > limits::nesting_depth) fail_at(global.name.offset, "this alias leads to no definition");
  }
  if (!end->is_defined || end->linkage == Linkage::InlineOnly || end->linkage == Linkage::Common)
    fail_at(global.name.offset, "this alias leads to no definition");
  alias.kind = end->kind;
  alias.tls_model = end->tls_model;
  alias.is_read_only = end->is_read_only;
}

}  // namespace prism::llvm
