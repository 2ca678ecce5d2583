int report(int first, ...);

extern inline __attribute__((always_inline, gnu_inline)) int forwarded(int first, ...) {
  return report(first, __builtin_va_arg_pack());
}

extern inline __attribute__((always_inline, gnu_inline)) int misplaced(int first, ...) {
  return report(first, __builtin_va_arg_pack(), 1);  // error: must be the last argument
}
