// The process. The compiler runs on a thread with a large stack, which ends the process without freeing anything.
// The main thread only waits for a signal to stop, so that it can remove temporary files and return make's tokens
// first.
#include <pthread.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <new>

#include "driver/driver.h"
#include "driver/error.h"
#include "support/check.h"
#include "support/input_limits.h"

namespace prism::driver {
namespace {

struct Process {
  std::vector<std::string> words;
  OutputFiles files;
  CoreBudget cores;

  void clean_up() {
    cores.release();
    files.close();
  }
};

void* run_compiler(void* argument) {
  Process& process = *static_cast<Process*>(argument);
  std::optional<Driver> driver;
  int status = EXIT_FAILURE;
  try {
    status = driver.emplace(parse_command_line(process.words), process.files, process.cores).run();
  } catch (const Error& error) {
    print_message(concat("prismcc: error: ", error.message, '\n'));
  } catch (const InternalError& error) {
    print_message(concat("prismcc: internal compiler error: ", error.message, '\n'));
  } catch (const std::bad_alloc&) {
    print_message("prismcc: error: out of memory\n");
  }
  process.clean_up();
  _exit(status);
}

/// Blocks, for this thread and all that it starts, the signals that ask the process to stop.
sigset_t block_stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&signals, signal);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

int run_process(Process& process) {
  std::signal(SIGXFSZ, SIG_IGN);  // A write past the limit on file size then fails like any other.
  const sigset_t stop_signals = block_stop_signals();

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, limits::thread_stack_bytes);
  if (pthread_t thread{}; pthread_create(&thread, &attributes, run_compiler, &process) != 0) {
    print_message("prismcc: error: cannot start a thread\n");
    return EXIT_FAILURE;
  }

  int signal = 0;
  sigwait(&stop_signals, &signal);
  process.clean_up();
  pthread_sigmask(SIG_UNBLOCK, &stop_signals, nullptr);
  std::raise(signal);
  _exit(EXIT_FAILURE);
}

}  // namespace
}  // namespace prism::driver

int main(int count, char** words) {
  prism::driver::Process process{{words, words + count}};
  return prism::driver::run_process(process);
}
