// RUN: prismcc -E -P %s
#embed "inputs/bytes.txt"
// CHECK: 65,66,10
#embed "inputs/bytes.txt" limit(1 + 1) __prefix__(0, ) suffix(, (1))
// CHECK-NEXT: 0,65,66, (1)
#embed "inputs/bytes.txt" limit(0) prefix(never) if_empty(empty)
// CHECK-NEXT: empty
#if __has_embed("inputs/bytes.txt") == 1 && __has_embed("inputs/bytes.txt" limit(0)) == 2 && \
    !__has_embed("absent") && !__has_embed("inputs/bytes.txt" vendor::option(1))
answered
#endif
// CHECK-NEXT: answered
