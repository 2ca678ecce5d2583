#pragma once

#include <cstdint>
#include <string_view>

namespace prism::frontend {

enum class TokenKind : uint8_t {
#define TOKEN(kind, description) kind,
#include "frontend/preprocessor/token_kinds.def"
};

/// The spelling of a keyword or punctuator, and a description of any other kind.
std::string_view describe(TokenKind kind);

constexpr bool is_keyword(TokenKind kind) { return kind >= TokenKind::KwAuto; }

}  // namespace prism::frontend
