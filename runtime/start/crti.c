/* newlib calls these two around .init_array and .fini_array, which do all the work. A program may define its own. */
__attribute__((weak)) void _init(void) {}
__attribute__((weak)) void _fini(void) {}
