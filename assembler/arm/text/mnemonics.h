// Takes a mnemonic apart: `addseq.w` and the older `addeqs` are `adds`, under a condition, at some width.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/arm/operands.h"

namespace prism::arm {

enum class Width : uint8_t { Any, Narrow, Wide };

struct Mnemonic {
  std::string base;  ///< As the table spells it.
  Condition condition = Condition::Always;
  Width width = Width::Any;
  std::string type;  ///< Such as ".f64.s32".
};

/// Nothing if no row has such a base.
std::optional<Mnemonic> split_mnemonic(std::string_view text);

/// The type as written, and then ever vaguer ones that it may stand for: ".u8", ".i8", ".8" and none.
std::vector<std::string> types_to_try(const Mnemonic& mnemonic);

std::optional<Condition> find_condition(std::string_view name);
std::string_view condition_name(Condition condition);

}  // namespace prism::arm
