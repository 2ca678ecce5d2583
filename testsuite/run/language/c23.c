// FLAGS: -std=c23
// What C23 adds to the language.
#include <assert.h>

constexpr int side = 3;
constexpr struct { int rows, columns; } grid = {2, side};
enum level : unsigned char { LOW, HIGH = 255 };
static_assert(sizeof(enum level) == 1 && sizeof HIGH == 1 && sizeof(int[grid.rows * side]) == 6 * sizeof(int));

[[nodiscard]] static int first(int value, [[maybe_unused]] int) { return value; }

int main() {
  auto sum = first(0b101, 0) + 1'000L;
  const typeof(sum) fixed = sum;
  typeof_unqual(fixed) changed = {};
  changed += fixed;
  assert(changed == 1005 && _Generic(sum, long: true, default: false));

  int *nothing = nullptr, zeros[first(side, 0)] = {};
  assert(!nothing && nothing == nullptr && zeros[2] == 0);

  unsigned _BitInt(5) small = 31uwb;
  _BitInt(37) odd = 1;
  assert(++small == 0 && small - 1uwb == 31 && (odd << 35) / 4 == 1LL << 33 && (_BitInt(3))(odd + 4) == -3);
  switch (side) {
    case side:
      int declared = 0;
      return declared;
    default:
  }
  return 1;
}
