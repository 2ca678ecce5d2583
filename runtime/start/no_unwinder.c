/* Joins a static glibc program that is linked without gcc's libgcc_eh.a. glibc refers to the unwinder for the sake of
   pthread_cancel, pthread_exit and backtrace; a dynamic program whose libgcc_s is missing stops in the same way. */
#ifdef __linux__

#define PUBLIC __attribute__((visibility("default")))

PUBLIC long write(int descriptor, const void *bytes, __SIZE_TYPE__ size);
PUBLIC _Noreturn void abort(void);

static void stop(void) {
  static const char message[] = "This program cannot unwind its stack: link it with gcc's libgcc_eh.a.\n";
  write(2, message, sizeof message - 1);
  abort();
}

#define MISSING(name) __attribute__((weak, alias("stop"))) void name(void)

MISSING(__gcc_personality_v0);
MISSING(_Unwind_Backtrace);
MISSING(_Unwind_ForcedUnwind);
MISSING(_Unwind_GetCFA);
MISSING(_Unwind_GetGR);
MISSING(_Unwind_GetIP);
MISSING(_Unwind_Resume);
MISSING(_Unwind_VRS_Get);

#endif
