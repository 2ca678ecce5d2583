/* An object with unwind tables names these only to draw the unwinder into the link. Where there is a real one, its
   definitions replace them. */
#ifdef __ARM_EABI__

static int fail_to_unwind(void) {
  enum { unwinding_failed = 9 };
  return unwinding_failed;
}

__attribute__((weak, alias("fail_to_unwind"))) int __aeabi_unwind_cpp_pr0(void);
__attribute__((weak, alias("fail_to_unwind"))) int __aeabi_unwind_cpp_pr1(void);
__attribute__((weak, alias("fail_to_unwind"))) int __aeabi_unwind_cpp_pr2(void);

#endif
