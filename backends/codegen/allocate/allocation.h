// The data that the stages of the greedy allocator share. greedy.cpp tells how they fit together.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "backends/codegen/allocate/linear_code.h"
#include "backends/codegen/allocate/live_set.h"
#include "backends/codegen/allocate/occupancy.h"
#include "backends/codegen/allocate/operands.h"
#include "backends/codegen/allocate/register_pool.h"

namespace prism::codegen {

using WebId = Id<struct WebTag>;

inline constexpr uint32_t no_instruction = UINT32_MAX;

/// An operand that names a web. A copy from a web to itself has none.
struct Mention {
  uint32_t instruction = 0;
  Position position = 0;  ///< Where it is read, or first written.
  float frequency = 0;
  uint8_t operand = 0;
  RegisterClassId register_class = assembler::no_class;
  bool is_def = false;
  bool is_copy = false;

  /// The positions that its instruction stands at.
  Position instruction_start() const { return position & ~Position{1}; }
  Position instruction_end() const { return instruction_start() + 2; }
  /// Up to here it needs its register.
  Position end() const { return is_def ? instruction_end() : position + 1; }
};

/// Virtual registers that copies join and that never hold different values at once. They are allocated as one.
struct Web {
  LiveSet live;
  uint32_t first_mention = 0;
  uint32_t mention_count = 0;
  uint32_t recipe = no_instruction;  ///< Its only definition, if that may be repeated instead of a reload.
  Type type = Type::Void;
  ChoiceId choice{};
  RegisterId last_register = no_register;  ///< The latest that a piece was given.
  bool is_split = false;

  bool is_rematerializable() const { return recipe != no_instruction; }
};

/// A part of a web that gets one register. Where no piece is, the web is in memory.
struct Piece {
  enum class Stage : uint8_t {
    Fresh,     ///< May evict lighter pieces.
    Waiting,   ///< Got no register, and is split once the others have theirs.
    Leftover,  ///< What a split did not want. Takes only a register that is free.
    Minimal,   ///< Serves one instruction, and must have a register.
  };

  LiveSet live;
  WebId web;
  uint32_t first_mention = 0;  ///< Its mentions are in the order of the code.
  uint32_t mention_count = 0;
  float benefit = 0;         ///< How often its mentions run.
  float weight = 0;          ///< The benefit for each position that it takes.
  float call_frequency = 0;  ///< How often it lives through a call.
  ChoiceId choice{};
  RegisterId reg = no_register;
  Stage stage = Stage::Fresh;
  uint8_t leftover_count = 0;  ///< How many splits in a row have left it over.
};

/// What the allocator has decided about an instruction so far.
struct Decision {
  static constexpr uint8_t none = UINT8_MAX;

  std::array<RegisterId, 2> copy_registers{no_register, no_register};  ///< Of a copy's operands.
  uint8_t memory_operand = none;                                       ///< The one that stays in its slot.
};

struct Allocation {
  Allocation(MachineFunction& function, RegisterPool& pool)
      : function(function),
        pool(pool),
        code(function),
        occupancy(code.end(), function.set.register_unit_count),
        decisions(code.instructions.size()) {}

  template <class Owner>
  std::span<Mention> mentions_of(const Owner& owner) {
    return {mentions.data() + owner.first_mention, owner.mention_count};
  }
  /// The units that the piece cannot have because of the calls that it lives through.
  RegisterSet lost_units(const Piece& piece) const {
    return piece.call_frequency > 0 ? pool.destroyed_by_call(webs[piece.web].type) : RegisterSet();
  }
  /// Whether using the register would add a save and a restore to the function.
  bool is_unopened(RegisterId reg) const {
    return pool.is_callee_saved(reg) && !pool.units(reg).intersects(used_units);
  }

  MachineFunction& function;
  RegisterPool& pool;
  LinearCode code;
  Occupancy occupancy;
  std::vector<Decision> decisions;
  RegisterSet used_units;
  /// What the first use of a callee-saved register costs, in instructions at the function's entry.
  float opening_cost = 1.5F;

  IdVector<VirtualId, WebId> web_of;
  IdVector<WebId, Web> webs;
  std::vector<Mention> mentions;
  IdVector<PieceId, Piece> pieces;
};

}  // namespace prism::codegen
