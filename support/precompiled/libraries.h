// The libraries' headers that most files include. Reading them is a third of the work of compiling such a file, so the
// build does it once for each folder. Files still include what they use, and lint, which does without this, holds them
// to it. Boost's small_vector is left out: precompiled, its pragmas against false warnings of g++ 12 are lost.
#include <algorithm>
#include <array>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>
#include <charconv>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
