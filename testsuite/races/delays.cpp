// Delays threads at random. The linker sends each lock of a mutex here, and no task is spawned or started without one.
#include <pthread.h>

#include <chrono>
#include <random>
#include <thread>

extern "C" int __real_pthread_mutex_lock(pthread_mutex_t* mutex);

extern "C" int __wrap_pthread_mutex_lock(pthread_mutex_t* mutex) {
  thread_local std::minstd_rand random(std::random_device{}());
  if (random() % 8 == 0) std::this_thread::sleep_for(std::chrono::microseconds(random() % 2000));
  return __real_pthread_mutex_lock(mutex);
}
