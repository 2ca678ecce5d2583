// The functions that the compiler knows by name, which builtins.def lists.
#pragma once

#include <span>

#include "frontend/sema/context.h"
#include "support/intrinsics.h"

namespace prism::frontend {

/// What a call does. Most are rewritten into other expressions when they are checked.
enum class Builtin : uint8_t {
  // clang-format off
  None,
  // The parser reads these, since they take more than expressions.
  VaArgument, ConvertVector, OffsetOf, TypesCompatible, Choose,
  // These may reach lowering, as may the first two above.
  Splat, Shuffle, Intrinsic, VaStart, VaPack, VaPackLength, IsConstant, ObjectSize, Expect, Trap, Unreachable,
  Prefetch, FrameAddress, ReturnAddress, Allocate, SaveRegisters, MemoryCopy, MemoryMove, MemorySet, Overflow,
  CountLeadingZeros, CountTrailingZeros, CountOnes, ByteSwap, Absolute, SquareRoot, SignBit,
  // So may these, which take an unsigned integer's address first and a constant memory order last.
  AtomicLoad, AtomicStore, AtomicExchange, AtomicCompareExchange, AtomicFetchUpdate, ThreadFence,
  // The other atomic ones.
  AtomicUpdateFetch, AtomicLoadObject, AtomicStoreObject, AtomicExchangeObject, AtomicCompareExchangeObject,
  AtomicTestAndSet, AtomicClear, SignalFence, AlwaysLockFree, IsLockFree,
  SyncFetchUpdate, SyncUpdateFetch, SyncTrySwap, SyncCompareAndSwap, SyncAcquire, SyncRelease, SyncFence,
  // The other floating-point ones.
  Infinity, QuietNan, SignalingNan, CopySign, ClassifyFloat, IsFinite, IsNormal, IsInfinite, IsNan, IsUnordered,
  IsLessOrGreater, CompareQuietly, Complex, RealPart, ImaginaryPart, Conjugate, KeepsZero, LongPower,
  Larger, Smaller,
  // The rest.
  VaEnd, VaCopy, ClassifyType, FirstArgument, Line, File, FunctionName, ShuffleVector, WouldOverflow,
  Parity, CountSignBits, FindFirstSet, StringLength, StringCompare, MemoryCompare, FindCharacter, SetJump, LongJump,
  // clang-format on
};

namespace builtin_trait {
constexpr uint8_t Library = 1, Gnu = 2, Const = 4, Pure = 8, NoReturn = 16;
}

/// It holds no pointers, so the table needs no relocation at start-up.
struct BuiltinDescription {
  char name[36];
  char signature[9];
  uint8_t traits;
  Builtin operation;
  TypeKind floating;
  Operator op;
  char symbol[16];

  bool is_library() const { return traits & builtin_trait::Library; }
  bool checks_own_arguments() const { return signature[0] == '?'; }
};

/// Marks the names of builtins, and declares `__builtin_va_list` and the other predefined types.
void declare_builtins(Context& context);

/// The row that a name has by itself: that of "memcpy", but none for "__builtin_memcpy".
const BuiltinDescription* builtin_description(const Identifier* name);
/// The same, if it is a library function that the options let the compiler know.
const BuiltinDescription* library_description(const Context& context, const Identifier* name);
/// The entry of the target's own table, or null.
const Intrinsic* find_intrinsic(const TargetFacts& target, std::string_view name);
/// What an undeclared name such as `__builtin_memcpy` stands for, or null.
Global* find_builtin_function(Context& context, Identifier* name);
const Type* builtin_type(Context& context, const BuiltinDescription& description);
/// Whether a declaration of a library function is near enough to the real one for the compiler to rely on it.
bool matches_builtin(Context& context, const BuiltinDescription& description, const Type* type);
/// Makes `function` the builtin, with the attributes that come with it.
void adopt_builtin(Global& function, const BuiltinDescription& description);

inline bool has_no_address(const Global& function) {
  return function.builtin && !function.builtin->is_library() && !function.builtin->symbol[0];
}

/// For `__has_builtin`.
bool is_builtin_name(std::string_view name, const LanguageOptions& language, const TargetFacts& target);

}  // namespace prism::frontend
