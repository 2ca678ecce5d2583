#include "frontend/preprocessor/literals.h"

#include <doctest/doctest.h>

#include <vector>

#include "support/source_manager.h"

namespace prism::frontend {
namespace {

using namespace std::string_view_literals;

struct Decoder {
  static Token token(TokenKind kind, std::string_view text) {
    Token made{kind, 0, static_cast<uint16_t>(text.size())};
    made.characters = text.data();
    return made;
  }

  std::optional<IntegerLiteral> integer(std::string_view text) {
    return decode_integer(token(TokenKind::Number, text), diagnostics);
  }
  int64_t character(std::string_view text) {
    return decode_character(token(TokenKind::Character, text), facts, diagnostics).value;
  }

  std::string string(std::initializer_list<std::string_view> texts) {
    std::vector<Token> tokens;
    for (const std::string_view text : texts) tokens.push_back(token(TokenKind::String, text));
    return decode_string(tokens, facts, diagnostics).bytes;
  }

  TargetFacts facts;
  SourceManager sources;
  Diagnostics diagnostics{sources};
};

TEST_CASE_FIXTURE(Decoder, "literals: integers") {
  CHECK(static_cast<uint64_t>(integer("0x1'F")->value) == 31);
  CHECK(static_cast<uint64_t>(integer("017")->value) == 15);
  CHECK(static_cast<uint64_t>(integer("0b101")->value) == 5);
  CHECK(integer("1uLL")->long_count == 2);
  CHECK(integer("340282366920938463463374607431768211456")->overflowed);
  CHECK_FALSE(integer("340282366920938463463374607431768211455")->overflowed);
  for (const std::string_view text : {"08", "0x", "1lL", "1uu", "0b2"}) CHECK_FALSE(integer(text));
  CHECK(is_floating_literal("0x1p3"));
  CHECK_FALSE(is_floating_literal("0x1e3"));
}

TEST_CASE_FIXTURE(Decoder, "literals: characters are extended as the target's types are") {
  CHECK(character(R"('\377')") == -1);
  CHECK(character(R"(L'\xffffffff')") == -1);
  CHECK(character("'ab'") == 0x6162);
  CHECK(character("u'€'") == 0x20ac);
  facts.char_is_signed = false;
  facts.wide_char = WideCharKind::UnsignedInt;
  CHECK(character(R"('\377')") == 255);
  CHECK(character(R"(L'\xffffffff')") == 0xffffffff);
}

TEST_CASE_FIXTURE(Decoder, "literals: strings take the prefix of any part, and the target's byte order") {
  CHECK(string({R"("\x1")", R"("2\1234\u20ac")"}) ==
        "\x01"
        "2S4€");
  CHECK(string({R"("a")", R"(u"\U0001F600")"}) == "a\0\x3d\xd8\x00\xde"sv);
  facts.byte_order = ByteOrder::Big;
  CHECK(string({"L\"é\""}) == "\0\0\0\xe9"sv);
  CHECK_FALSE(diagnostics.has_errors());
  string({R"(u"a")", R"(U"b")"});
  CHECK(diagnostics.has_errors());
}

}  // namespace
}  // namespace prism::frontend
