// One variable for each kind of place in the frame.
void take(void *address);
long next(void);

void in_slot(void) {
  long slotted = 1;
  take(&slotted);
}

long from_stack(long a, long b, long c, long d, long e, long f, long g, long h, long stacked) {
  take(0);
  return next();
}

// No register outlives this statement, so the value has to wait in a spill slot.
long spill(void) {
  long spilled = next();
  __asm__ volatile("" ::: SAVED_REGISTERS);
  next();
  return spilled;
}
