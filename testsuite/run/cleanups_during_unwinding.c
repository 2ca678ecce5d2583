// Cancellation and pthread_exit unwind the stack, and run the cleanups that are due, innermost first.
// FLAGS: -fexceptions -pthread
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CLEANED __attribute__((cleanup(note)))

static char trail[32];
static void note(const void *letter) { trail[strlen(trail)] = *(const char *)letter; }
static void note_handler(void *letter) { note(letter); }

__attribute__((noinline)) static void stop(int cancels) {
  if (!cancels) pthread_exit(0);
  pthread_cancel(pthread_self());
  for (;;) sleep(1);
}

static void inner(int cancels, int size) {
  char first CLEANED = '?';
  { char gone CLEANED = 'a'; }
  char variable[size] CLEANED;
  _Alignas(64) char aligned CLEANED = 'b';
  variable[0] = 'c';
  first = 'd';
  stop(cancels);
  char late CLEANED = '!';
}

static void *outer(void *cancels) {
  double kept = 0.5 * (size_t)cancels;
  for (char round = '1'; round <= '3'; round++) {
    char each CLEANED = round;
    if (round == '1') continue;
    pthread_cleanup_push(note_handler, "e");
    inner(kept != 0, round);
    pthread_cleanup_pop(0);
  }
  abort();
}

int main(void) {
  for (size_t cancels = 0; cancels < 2; cancels++) {
    pthread_t thread;
    memset(trail, 0, sizeof trail);
    if (pthread_create(&thread, 0, outer, (void *)cancels) != 0 || pthread_join(thread, 0) != 0) return 1;
    if (strcmp(trail, "1abcde2") != 0) return 2;
  }
  return 0;
}
