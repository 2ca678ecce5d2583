#include "driver/cores.h"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "support/text.h"

namespace prism::driver {
namespace {

TEST_CASE("the tightest quota of a control group and its parents holds") {
  std::string root = std::filesystem::temp_directory_path() / "groups-XXXXXX";
  REQUIRE(mkdtemp(root.data()) != nullptr);
  const auto put = [&](const std::string& path, const char* text) {
    std::filesystem::create_directories(std::filesystem::path(root + path).parent_path());
    std::ofstream(root + path) << text;
  };
  put("/outer/cpu.max", "250000 100000\n");
  put("/outer/inner/cpu.max", "max 100000\n");
  put("/cpu/old/cpu.cfs_quota_us", "50000\n");
  put("/cpu/old/cpu.cfs_period_us", "100000\n");
  put("/cpu/cpu.cfs_quota_us", "-1\n");
  put("/cpu/cpu.cfs_period_us", "100000\n");

  CHECK(read_cpu_quota("0::/outer/inner\n", root) == 3U);
  CHECK(read_cpu_quota("3:cpuset:/\n2:cpu,cpuacct:/old\n", root) == 1U);
  CHECK(!read_cpu_quota("2:cpu:/\n0::/\n", root));
  std::filesystem::remove_all(root);
}

TEST_CASE("make's tokens are taken without waiting, and all go back") {
  std::array<int, 2> ends{};
  REQUIRE(pipe2(ends.data(), O_NONBLOCK) == 0);
  REQUIRE(write(ends[1], "a", 1) == 1);
  setenv("MAKEFLAGS", concat("-j2 --jobserver-auth=", ends[0], ',', ends[1]).c_str(), 1);
  CoreBudget budget;
  const unsigned granted = budget.acquire(8);
  CHECK(granted <= 1);  // None under a quota of one core.
  CHECK(budget.acquire(8) == 0);
  budget.release();
  unsetenv("MAKEFLAGS");

  std::array<char, 4> tokens{};
  CHECK(read(ends[0], tokens.data(), tokens.size()) == 1);
  CHECK(tokens[0] == 'a');
}

}  // namespace
}  // namespace prism::driver
