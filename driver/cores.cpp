#include "driver/cores.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "support/files.h"
#include "support/text.h"
#include "support/words.h"

namespace prism::driver {
namespace {

std::string text_of(const std::string& path) {
  std::optional<FileContent> content = read_file(path);
  return content ? std::move(content->bytes) : "";
}

/// Of one control group. Version 2 has "QUOTA PERIOD" in one file, and version 1 has a file for each.
std::optional<unsigned> quota_of_group(const std::string& folder, bool is_version_2) {
  const std::string text =
      is_version_2 ? text_of(folder + "/cpu.max")
                   : concat(text_of(folder + "/cpu.cfs_quota_us"), ' ', text_of(folder + "/cpu.cfs_period_us"));
  const std::vector<std::string_view> words = split(text, ' ');
  if (words.size() != 2) return std::nullopt;
  const uint64_t quota = leading_number(words[0]), period = leading_number(words[1]);
  if (quota == 0 || period == 0) return std::nullopt;
  return static_cast<unsigned>((quota + period - 1) / period);
}

/// The fourth field of /proc/loadavg counts the threads that are running or ready to, this one among them.
unsigned count_idle_cores() {
  const std::string text = text_of("/proc/loadavg");
  const std::vector<std::string_view> fields = split(text, ' ');
  const auto running = static_cast<long>(fields.size() > 3 ? leading_number(fields[3]) : 1);
  return static_cast<unsigned>(std::max(sysconf(_SC_NPROCESSORS_ONLN) - running, 0L));
}

std::optional<FileIdentity> identity_of_pipe(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISFIFO(status.st_mode)) return std::nullopt;
  return FileIdentity{status.st_dev, status.st_ino};
}

/// MAKEFLAGS names a pipe as "fifo:PATH", or its two ends as "READ,WRITE". make closes those for a command that it does
/// not take for another make, and their numbers may have been used again since.
int open_jobserver() {
  const char* flags = std::getenv("MAKEFLAGS");
  std::string_view name;
  for (const std::string_view word : split(flags ? flags : "", ' ')) {
    if (is_listed("--jobserver-auth=* --jobserver-fds=*", word)) name = word.substr(word.find('=') + 1);
  }
  std::string path, other_end;
  if (name.starts_with("fifo:")) {
    path = other_end = name.substr(name.find(':') + 1);
  } else if (const std::vector<std::string_view> ends = split(name, ','); ends.size() == 2) {
    path = concat("/proc/self/fd/", ends[0]);
    other_end = concat("/proc/self/fd/", ends[1]);
  }
  const std::optional<FileIdentity> identity = identity_of_pipe(path);
  if (!identity || identity != identity_of_pipe(other_end)) return -1;
  // Opened anew, the pipe can be made not to block without changing it for make.
  return open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
}

}  // namespace

unsigned count_usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::optional<unsigned> read_cpu_quota(std::string_view memberships, const std::string& root) {
  std::optional<unsigned> tightest;
  for (const std::string_view line : split(memberships, '\n')) {
    const std::vector<std::string_view> fields = split(line, ':');  // NUMBER:CONTROLLERS:PATH
    if (fields.size() != 3) continue;
    const bool is_version_2 = fields[1].empty();
    if (!is_version_2 && std::ranges::count(split(fields[1], ','), "cpu") == 0) continue;
    for (std::string_view path = fields[2];; path = path.substr(0, path.rfind('/'))) {
      const std::optional<unsigned> quota =
          quota_of_group(concat(root, is_version_2 ? "" : "/cpu", path), is_version_2);
      if (quota && (!tightest || *quota < *tightest)) tightest = quota;
      if (!path.starts_with('/')) break;
    }
  }
  return tightest;
}

void CoreBudget::start() {
  is_started_ = true;
  jobserver_ = open_jobserver();
  if (const std::optional<unsigned> quota = read_cpu_quota(text_of("/proc/self/cgroup"), "/sys/fs/cgroup"))
    spare_quota_ = *quota - 1;
}

unsigned CoreBudget::take_tokens(unsigned wanted) {
  std::string tokens(wanted, '\0');
  tokens.resize(std::max<ssize_t>(read(jobserver_, tokens.data(), wanted), 0));
  tokens_ += tokens;
  return tokens.size();
}

unsigned CoreBudget::acquire(unsigned wanted) {
  const std::lock_guard lock(mutex_);
  if (!is_started_) start();
  wanted = std::min(wanted, spare_quota_.value_or(wanted));
  if (is_released_ || wanted == 0) return 0;
  const unsigned granted = jobserver_ >= 0 ? take_tokens(wanted) : std::min(wanted, count_idle_cores());
  if (spare_quota_) *spare_quota_ -= granted;
  return granted;
}

void CoreBudget::release() {
  const std::lock_guard lock(mutex_);
  is_released_ = true;
  if (!tokens_.empty() && write(jobserver_, tokens_.data(), tokens_.size()) > 0) tokens_.clear();
}

}  // namespace prism::driver
