void *hinted(int) __attribute__((alloc_align));  // error: wrong number of arguments specified for 'alloc_align'
void ending(void) __attribute__((leaf(1)));      // error: wrong number of arguments specified for 'leaf'

void assembly(int x) {
  __asm__ volatile volatile("");                  // error: duplicate 'asm' qualifier 'volatile'
  __asm__("" : [same] "=r"(x) : [same] "r"(1));  // error: duplicate 'asm' operand name 'same'
  __asm__("" : : "m"(x + 1));                     // error: an lvalue is required as 'asm' input in memory
}

void builtins(_Atomic int *sum, void *pointer) {
  __builtin_add_overflow(1, 2, sum);                 // error: must be a pointer to a modifiable integer
  __builtin_assume_aligned(pointer, 16, 8, 4);       // error: too many arguments
  __builtin_assume_aligned(pointer, 16, pointer);    // error: argument 3 of '__builtin_assume_aligned' must be an integer
}
