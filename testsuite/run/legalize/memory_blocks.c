/* Copies and fills of each size touch exactly their bytes, at any alignment, as do large arguments. */
#include <assert.h>

static unsigned char buffer[200];

static void reset(void) {
    for (int i = 0; i < 200; i++) ((volatile unsigned char *)buffer)[i] = i;
}

/* `size` bytes at `start` count up from `first`, in steps of `step`. All others are as they were. */
__attribute__((noinline)) static void expect(int start, int size, int first, int step) {
    for (int i = 0; i < 200; i++) assert(buffer[i] == (i >= start && i < start + size ? first + step * (i - start) : i));
    reset();
}

#define CHECK(size)                                     \
    __builtin_memcpy(at, at + 100, size);               \
    expect(start, size, start + 100, 1);                \
    __builtin_memmove(at + 1, at, size);                \
    expect(start + 1, size, start, 1);                  \
    __builtin_memset(at, 0, size);                      \
    expect(start, size, 0, 0);                          \
    __builtin_memset(at, 0x180 + start, size);          \
    expect(start, size, 0x80 + start, 0);

__attribute__((noinline)) static void check_sizes(int start) {
    unsigned char *at = buffer + start;
    CHECK(1) CHECK(2) CHECK(3) CHECK(5) CHECK(7) CHECK(8) CHECK(11) CHECK(15) CHECK(16) CHECK(23) CHECK(33) CHECK(63) CHECK(90)
}

struct large { unsigned char bytes[1003]; };

__attribute__((noinline)) static int differences(int before, struct large one, struct large other, int after) {
    int count = 0;
    for (int i = 0; i < 1003; i++) count += one.bytes[i] != (i & 0xff) || other.bytes[i] != (i & 0xff);
    return before + count + after;
}

int main(void) {
    reset();
    for (int start = 0; start < 9; start++) check_sizes(start);

    struct large large;
    for (int i = 0; i < 1003; i++) large.bytes[i] = i;
    assert(differences(10000, large, large, 20000) == 30000);
}
