typedef float four __attribute__((vector_size(16)));
typedef float eight __attribute__((vector_size(32)));

__attribute__((target("avx2"))) four narrow(four, eight*);
__attribute__((target("avx2"))) void wide(eight);             // error: passing such a vector
__attribute__((target("popcnt,no-sse"))) void plain(void);    // error: the target option 'no-sse' is not supported
__attribute__((target("aes", "fpmath=387"))) void x87(void);  // error: the target option 'fpmath=387' is not supported
