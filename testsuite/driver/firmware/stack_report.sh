# The report adds up the heaviest path from each entry point, and says where that is not the whole truth.
cat > main.c <<'END'
void deep(void), shallow(void), hook(void);
void (*volatile callback)(void);
static void same_name(void) { volatile char room[8]; room[0] = 0; }
static int walk(int n) { return n ? walk(n - 1) + 1 : 0; }
void reset(void) { shallow(); deep(); same_name(); hook(); }
void handler(void) { walk(3); callback(); }
void sized(int n) { volatile char room[n]; room[0] = 0; }
__attribute__((weak)) void hook(void) { volatile char room[4000]; room[0] = 0; }
END
cat > other.c <<'END'
static void same_name(void) { volatile char room[400]; room[0] = 0; }
static void real(void) { same_name(); }
void deep(void) __attribute__((alias("real")));
void shallow(void) { volatile char room[100]; room[0] = 0; }
void hook(void) {}
END
echo 'void foreign(void) {}' > foreign.c
echo 'void foreign(void); void task(void) { foreign(); }' > task.c
arm() { prismcc --target=arm-none-eabi -mcpu=cortex-m3 "$@"; }
arm -fstack-usage -ffunction-sections -c main.c other.c task.c
arm -c foreign.c
frame() { awk -F'\t' "/:$2\t/ { print \$2 }" "$1.su"; }
total=$(($(frame main reset) + $(frame other real) + $(frame other same_name)))
prints ':sized	[0-9]+	dynamic' cat main.su

for linker in bfd lld; do
  arm -nostdlib -e reset -fuse-ld=$linker --stack-report ./*.o > report
  prints "^ *$total  reset > real > same_name$" cat report
  prints 'plus recursion through walk' cat report
  prints 'plus indirect calls in handler' cat report
  prints 'plus dynamic allocation in sized' cat report
  prints 'plus the unknown use of foreign' cat report
  arm -nostdlib -e reset -fuse-ld=$linker --stack-report -Wl,--gc-sections ./*.o > report
  test "$(wc -l < report)" -eq 2
done
refuses 'compiled with -fstack-usage' arm -nostdlib -e foreign --stack-report foreign.o
