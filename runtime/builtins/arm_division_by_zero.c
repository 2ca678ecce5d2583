/* What a division by zero gives on ARM. A program may define these itself. */
#ifdef __ARM_EABI__

int raise(int signal);

__attribute__((weak)) int __aeabi_idiv0(int result) {
#ifdef __linux__
  enum { sigfpe = 8 };
  raise(sigfpe);
#endif
  return result;
}

__attribute__((weak)) long long __aeabi_ldiv0(long long result) {
#ifdef __linux__
  __aeabi_idiv0(0);
#endif
  return result;
}

#endif
