# TARGETS: all
# Each model of thread-local storage finds this thread's own copy, in a program and in a library.
cat > part.c <<'END'
_Thread_local int shared[3] = {1, 2, 3};
static _Thread_local double own[2] = {4, 5};
int bump(int amount) { return (shared[2] += amount) + (own[1] += amount); }
END
cat > main.c <<'END'
#include <pthread.h>
extern _Thread_local int shared[3];
static _Thread_local long long mine = 6;
int bump(int);
static void *work(void *result) {
  const int sum = bump(10);
  *(int *)result = sum + shared[2] + mine++;
  return 0;
}
int main(void) {
  int here, there;
  pthread_t thread;
  work(&here);
  pthread_create(&thread, 0, work, &there);
  pthread_join(thread, 0);
  return !(here == 47 && there == 47 && mine == 7 && shared[2] == 13);
}
END
for level in -O0 -O2; do
  prismcc $level -fPIC -shared part.c -o libpart.so
  for mode in -fPIE -fPIC '-fno-pie -no-pie'; do
    prismcc $level $mode -pthread main.c -L. -lpart -Wl,-rpath,"$PWD"
    $RUN ./a.out
    prismcc $level $mode -pthread main.c part.c
    $RUN ./a.out
  done
done
