// A recursive-descent parser for C, with one token of lookahead beyond the current one. It builds no syntax tree:
// each construct goes straight to semantic analysis, which gives back typed nodes.
//
// A syntax error is reported and thrown. The nearest list of declarations, members or statements catches it and skips
// to where its next item should start. Chains (operators, `else if`, labels, pointers) are read in loops; everything
// that recurses counts towards limits::nesting_depth.
#pragma once

#include <vector>

#include "frontend/preprocessor/preprocessor.h"
#include "frontend/sema/declarations.h"
#include "frontend/sema/statements.h"
#include "support/input_limits.h"

namespace prism::frontend {

class TypeSpecifiers;

class Parser {
 public:
  Parser(Preprocessor& preprocessor, Context& context);

  /// Returns false at the end of the file.
  bool parse_external_declaration();

 private:
  // Tokens and errors: parser.cpp.

  struct SyntaxError {};
  /// Thrown for a function definition that shows that the one before it lacks a closing brace.
  struct MisplacedDefinition {
    Specifiers specifiers;
    Declarator declarator;
  };

  /// Counts one level of nesting while it lives.
  class Nesting {
   public:
    explicit Nesting(Parser& parser) : parser_(parser), outer_(parser.nesting_) { deepen(); }
    ~Nesting() { parser_.nesting_ = outer_; }
    void deepen() {
      if (++parser_.nesting_ > limits::nesting_depth) parser_.fail_for_depth();
    }

   private:
    Parser& parser_;
    unsigned outer_;
  };

  /// Where `break`, `continue`, `case` and `[*]` belong.
  struct Enclosing {
    Label* break_label = nullptr;
    Label* continue_label = nullptr;
    SwitchBuilder* cases = nullptr;
    ParameterList* prototype = nullptr;
  };

  /// What must be put back after a syntax error.
  struct Checkpoint {
    uint32_t scope_depth;
    unsigned brace_depth, dead_depth, extension_depth;
    Enclosing enclosing;
  };

  bool at(TokenKind kind) const { return token_.kind == kind; }
  /// Moves on, and gives the location of the token that it leaves.
  SourceLocation advance() {
    previous_ = token_;
    token_ = has_peeked_ ? peeked_ : read_token();
    has_peeked_ = false;
    return previous_.location;
  }
  bool accept(TokenKind kind) {
    if (!at(kind)) return false;
    advance();
    return true;
  }
  SourceLocation expect(TokenKind kind) {
    if (!at(kind)) fail_for_token(kind);
    return advance();
  }
  Token read_token() {
    const Token token = preprocessor_.next();
    return token.kind >= TokenKind::PragmaPack && token.kind < TokenKind::PragmaEnd ? read_pragmas(token) : token;
  }
  const Token& peek();
  Identifier* expect_identifier();
  void expect_semicolon();
  SourceLocation open_brace();
  SourceLocation close_brace();
  Diagnostics::Report report_expected(std::string_view what, SourceLocation location);
  [[noreturn]] void fail(std::string_view expected);
  [[noreturn]] void fail_for_token(TokenKind expected);
  [[noreturn]] void fail_for_depth();
  bool is_inside_parentheses() const;
  bool is_in_first_column(SourceLocation location) const;
  void restore(const Checkpoint& checkpoint);
  void parse_with_missing_braces(const Checkpoint& start);
  Checkpoint checkpoint() const;
  void recover(const Checkpoint& checkpoint);

  // pragmas.cpp

  Token read_pragmas(Token first);
  void apply_pack(SourceLocation location, std::span<const Token> tokens);
  void apply_visibility(SourceLocation location, std::span<const Token> tokens);

  // attributes.cpp

  bool at_standard_attributes() { return at(TokenKind::LeftBracket) && peek().is(TokenKind::LeftBracket); }
  bool at_attributes() { return at(TokenKind::KwAttribute) || at_standard_attributes(); }
  void parse_attributes(Attributes& attributes) {
    while (at_attributes()) parse_attribute_list(attributes);
  }
  void parse_attribute_list(Attributes& attributes);
  void parse_attribute(Attributes& attributes, bool is_standard);
  void parse_attribute_argument(Attributes& attributes, const AttributeDescription& description,
                                SourceLocation location);
  void parse_argument_numbers(Attributes& attributes, AttributeKind kind, SourceLocation location);
  void parse_copied_attributes(Attributes& attributes);
  void parse_optimize_options(Attributes& attributes);
  void parse_target_options(Attributes& attributes, AttributeKind kind);
  void skip_parentheses();
  /// Joins adjacent narrow string literals.
  std::string_view parse_text();

  // specifiers.cpp

  static bool starts_specifiers(const Token& token);
  Specifiers parse_specifiers(DeclaratorRole role, const Attributes& leading = {});
  bool parse_specifier(Specifiers& specifiers, TypeSpecifiers& type, DeclaratorRole role);
  bool apply_keyword(Specifiers& specifiers, TypeSpecifiers& type);
  bool parse_type_identifier(TypeSpecifiers& type, DeclaratorRole role, bool is_first);
  void set_once(bool& is_given);
  void set_storage(Specifiers& specifiers, StorageClass storage);
  const Type* parse_typeof(Specifiers& specifiers);
  const Type* parse_atomic_type(Specifiers& specifiers);
  void parse_alignas(Specifiers& specifiers);
  const Type* parse_record(DeclaratorRole role);
  void parse_members(std::vector<Field>& fields);
  const Type* parse_enum();

  // declarators.cpp

  using Parts = SmallVector<DeclaratorPart, 4>;
  struct TypeName {
    Specifiers specifiers;
    const Type* type;
    Expr* bounds;
  };

  Declarator parse_declarator(const Specifiers& specifiers, DeclaratorRole role, Expr** bit_width = nullptr);
  void parse_parts(Declarator& declarator, DeclaratorRole role, Parts& parts);
  Qualifiers parse_qualifiers(Attributes& attributes);
  bool at_nested_declarator(Declarator& declarator, DeclaratorRole role);
  DeclaratorPart parse_pointer_part(Declarator& declarator);
  DeclaratorPart parse_array_part(Declarator& declarator);
  DeclaratorPart parse_function_part(SourceLocation location);
  void parse_parameters(ParameterList& list, SmallVector<Local*, 8>& parameters);
  void parse_identifier_list(SmallVector<Local*, 8>& parameters);
  TypeName parse_type_name(bool may_have_storage = false);

  // declarations.cpp

  struct StatementList {
    Statement* first = nullptr;
    Statement* last = nullptr;
    Statement* before_last = nullptr;
    bool ends_in_code = false;  ///< As opposed to a declaration.

    void append(Statement* statement) {
      (last ? last->next : first) = statement;
      before_last = std::exchange(last, statement);
    }
  };

  void parse_file_scope_item();
  /// `statements` is null at file scope.
  void parse_declaration(StatementList* statements, const Attributes& leading = {});
  void parse_init_declarator(const Specifiers& specifiers, Declarator& declarator, StatementList* statements);
  Expr* parse_deducing_initializer(const Specifiers& specifiers, Declarator& declarator);
  void parse_function_definition(const Specifiers& specifiers, const Declarator& declarator);
  void parse_static_assert();
  void parse_initializer(InitializerBuilder& builder);
  void parse_designators(InitializerBuilder& builder);

  // expressions.cpp

  Expr* parse_expression();
  Expr* parse_assignment();
  Expr* parse_conditional();
  Expr* parse_conditional_rest(Expr* condition);
  Expr* parse_binary(Expr* left, int least_precedence);
  Expr* parse_unary();
  Expr* parse_prefix_operator();
  Expr* parse_parenthesized();
  Expr* parse_postfix(Expr* operand);
  Expr* parse_call(Expr* callee);
  Expr* parse_compound_literal(const TypeName& type, SourceLocation location);
  Expr* parse_measurement();
  Expr* parse_string();

  /// Parses an operand; if `is_dead`, one that is never evaluated.
  template <class Parse>
  Expr* parse_operand(bool is_dead, Parse parse) {
    if (!is_dead) return parse();
    const size_t references = context_.reference_count();
    ++context_.dead_depth;
    Expr* operand = parse();
    --context_.dead_depth;
    context_.drop_references(references);
    return operand;
  }

  // special_forms.cpp

  Expr* parse_generic();
  Expr* parse_builtin_form(Builtin builtin);
  Expr* parse_offset_of(SourceLocation location);
  Expr* parse_choice(SourceLocation location);
  Expr* parse_statement_expression(SourceLocation location);

  // statements.cpp

  /// The caller has entered the block's scope. A statement expression asks for its `value`.
  BlockStatement* parse_block(Expr** value = nullptr);
  void parse_block_item(StatementList& statements);
  bool at_declaration();
  bool at_label();
  void parse_labels(StatementList& statements, bool may_be_unused = false);
  void parse_local_labels();
  Statement* parse_substatement();
  /// The same, after the `if`, `else`, `while` or `for` that is `guard`.
  Statement* parse_guarded(const Token& guard);
  void parse_statement_attributes(Attributes& attributes);
  void check_loop_declarations();
  void parse_statement(StatementList& statements);
  Statement* parse_unlabeled_statement();
  Statement* parse_expression_statement();
  ExpressionStatement* make_expression_statement(Expr* expression, SourceLocation location);
  /// `keyword` is where its statement starts.
  Expr* parse_condition(SourceLocation keyword);
  Statement* parse_if();
  LoopStatement* begin_loop(SourceLocation location);
  void parse_loop_body(LoopStatement& loop, const Token& keyword);
  Statement* parse_while();
  Statement* parse_do();
  Statement* parse_for();
  Statement* parse_switch();
  Statement* parse_jump();
  Statement* parse_asm();
  std::span<AsmOperand> parse_asm_operands();

  Preprocessor& preprocessor_;
  Context& context_;
  Token token_, previous_, peeked_;
  bool has_peeked_ = false;
  unsigned nesting_ = 0;
  unsigned brace_depth_ = 0;
  SourceLocation last_syntax_error_;
  Identifier* broken_name_ = nullptr;  ///< What a declarator with a syntax error was about to declare.

  Enclosing enclosing_;
  /// How many labels were defined so far, less the cases of the switches that are complete.
  size_t entry_count_ = 0;
  /// The brace depth at which an expression statement before a closing brace gives a value, or zero.
  unsigned value_depth_ = 0;
  /// The latest that the source has, as opposed to those that evaluate the bounds of arrays.
  ExpressionStatement* last_written_expression_ = nullptr;

  std::vector<std::pair<const Identifier*, uint32_t>> pushed_packs_;
  std::vector<std::string_view> pushed_visibilities_;
};

}  // namespace prism::frontend
