// Takes an address apart into what an addressing mode may hold: base + (index << shift) + offset.
//
// A constant is taken from any distance, since it needs no register. A sum of two registers dissolves only where that
// makes its instruction unnecessary: otherwise three values would be live in place of one. In
//
//   p = add a, (shl i, 2);  x = load p;  store (add p, 4), x
//
// both accesses use `a` and `i`. If `p` were also passed to a call, both would use `p`.
//
// Once a pointer has been stepped, accesses go through its new value, so that the two can share a register:
//
//   next = add p, 4;  x = load p;  jump loop(next)        the load uses next - 4
#pragma once

#include <cstdint>

#include "middle/ir/function.h"

namespace prism::codegen {

/// Any part may be missing. A slot's or a symbol's address is the base if it can be.
struct AddressSum {
  ir::ValueId base;
  ir::ValueId index;
  uint8_t shift = 0;
  int64_t offset = 0;  ///< Fits in 32 bits with a sign.
};

class AddressMatcher {
 public:
  explicit AddressMatcher(const ir::Function& function);

  /// `user` is the instruction being selected; if that is `address` itself, it is taken apart in any case.
  /// Bit N of `shifts` allows the index to be shifted by N. With none there is no index.
  AddressSum match(ir::ValueId address, ir::ValueId user, unsigned shifts) const;
  /// A base, which is never missing, and an offset.
  std::pair<ir::ValueId, int64_t> split(ir::ValueId address, ir::ValueId user) const {
    const AddressSum sum = match(address, user, 0);
    return sum.base ? std::pair(sum.base, sum.offset) : std::pair(address, int64_t{0});
  }

 private:
  struct Uses {
    bool is_used : 1 = false;
    bool is_used_again : 1 = false;
    bool is_needed : 1 = false;   ///< It has a use other than in the addresses of its own block.
    bool is_carried : 1 = false;  ///< It is an argument of an edge, like the next value of an induction variable.
    uint32_t countdown = 0;       ///< Falls from each instruction to the next.
    ir::ValueId stepped;          ///< A carried value that is this one plus a constant.
  };
  struct Search;

  void note_use(ir::ValueId value, bool is_address);

  const ir::Function& function_;
  IdVector<ir::ValueId, Uses> uses_;
};

}  // namespace prism::codegen
