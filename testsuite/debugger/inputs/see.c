// Built by gcc, so that the compiler under test knows nothing of these.
void see(void) {}
int opaque(int value) { return value; }
