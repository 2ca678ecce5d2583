// The operands of a statement that need the reader's state.
#include "assembler/text/parser.h"

namespace prism::assembler {

Reader& Parser::reader() const { PRISM_UNREACHABLE(); }
Dialect& Parser::dialect() const { PRISM_UNREACHABLE(); }
const InstructionSet& Parser::set() const { PRISM_UNREACHABLE(); }
std::optional<RegisterId> Parser::reg(RegisterClassId, unsigned) { PRISM_UNREACHABLE(); }
std::optional<RegisterId> Parser::named_register(RegisterClassId, unsigned) { PRISM_UNREACHABLE(); }
std::optional<Operand> Parser::expression(Keywords) { PRISM_UNREACHABLE(); }
std::optional<int64_t> Parser::constant(Keywords) { PRISM_UNREACHABLE(); }
bool Parser::plain_operand(KindId, Operand&) { PRISM_UNREACHABLE(); }
Operand Parser::expect_expression() { PRISM_UNREACHABLE(); }
int64_t Parser::expect_constant() { PRISM_UNREACHABLE(); }
int64_t Parser::expect_constant(int64_t, int64_t) { PRISM_UNREACHABLE(); }

}  // namespace prism::assembler
