// Macros, repetitions and conditions: what decides which statements are read.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/text/names.h"

namespace prism::assembler {

struct Macro {
  struct Parameter {
    std::string_view name;
    std::string value;  ///< The default, or in a call the argument.
    bool is_required = false;
    bool takes_rest = false;
  };
  std::vector<Parameter> parameters;
  Body body;
};

struct Condition {
  enum class State : uint8_t { Reading, Waiting, Done };  ///< Waiting is for a branch that holds.
  State state;
  bool has_else = false;
  PlaceId place = 0;
};

struct Macros {
  WordMap<Macro> defined;  ///< By their names in lower case.
  std::vector<Condition> conditions;
  uint32_t call_count = 0;
  uint32_t local_count = 0;
  bool is_alternate = false;  ///< .altmacro

  bool is_skipping() const { return !conditions.empty() && conditions.back().state != Condition::State::Reading; }
};

/// False if there is no macro of that name.
bool call_macro(Assembly& assembly, std::string_view name, Parser& arguments);
/// One argument of a macro, without its quotes.
std::string read_argument(Assembly& assembly, Parser& parser);

}  // namespace prism::assembler
