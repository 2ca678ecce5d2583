/* Begins a shared library or a position-independent program. Its exit functions run when it is unloaded. */
void *__dso_handle = &__dso_handle;

__attribute__((weak, visibility("default"))) void __cxa_finalize(void *handle);

__attribute__((destructor)) static void run_exit_functions(void) {
  if (__cxa_finalize) __cxa_finalize(__dso_handle);
}
