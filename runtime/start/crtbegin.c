/* Begins a program with a fixed address. The handle tells the C library whose exit functions are whose. */
void *__dso_handle = 0;
