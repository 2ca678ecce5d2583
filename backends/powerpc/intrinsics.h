// The builtins `__builtin_ppc_NAME`, which read the time base. An entry's number is part of .ir text.
#pragma once

#include "support/intrinsics.h"

namespace prism::powerpc {

/// All of it, as much as a register holds, and its upper word.
enum TimeIntrinsic : uint8_t { WholeTime, LowerTime, UpperTime };

inline constexpr Intrinsic intrinsics_32[] = {{"Q", "get_timebase", true}, {"u", "mftb", true}, {"u", "mftbu", true}};
inline constexpr Intrinsic intrinsics_64[] = {{"Q", "get_timebase", true}, {"Q", "mftb", true}};
inline constexpr IntrinsicTable intrinsic_table_32{"__builtin_ppc_", intrinsics_32};
inline constexpr IntrinsicTable intrinsic_table_64{"__builtin_ppc_", intrinsics_64};

}  // namespace prism::powerpc
