# TARGETS: all
# The text of -S makes a working program through GNU as, and through prismcc the same loaded bytes as -c.
cat > 'odd "name".c' <<'END'
extern int missing(void) __attribute__((weak));
int spaced __asm__("two words") = 3, shared __attribute__((common)), empty[0];
static _Thread_local int own = 4;
static const char* const words[] = {"first", "a\"b\\c\n\377"};
const char odd_size[3] = "ab";
const int narrow = 1;
const long long wide = 2;
const short placed __attribute__((section("custom"), aligned(32))) = 5;
short changing __attribute__((section("custom"))) = 6;
__attribute__((constructor(200))) static void start(void) { shared = 7; }
static double scale(double x) { return x * 1.25 + 1e100 * !x; }
double scaled(double) __attribute__((alias("scale")));
__attribute__((noinline)) int pick(int n) {
  static void* const labels[] = {&&even, &&odd};
  switch (n) {
    case 0: return spaced;
    case 1: return own++;
    case 2: return placed + changing++;
    case 3: return words[spaced & 1][1];
    case 4: return shared;
    case 5: return scaled(n - 1);
  }
  goto* labels[n & 1];
even:
  return missing ? missing() : 100;
odd:
  return 1000;
}
int main(void) {
  int sum = 0;
  for (int n = 0; n < 8; ++n) sum += pick(n);
  return sum != 3 + 4 + 11 + '"' + 7 + 5 + 100 + 1000;
}
END

# The contents of the sections that take memory, whatever their order.
loaded() {
  "$TARGET-objcopy" --strip-debug "$1" stripped.o
  "$TARGET-objdump" -s stripped.o | awk '/^Contents/ { section = $0 } section { print section, $0 }' |
    grep -Ev 'section \.(ARM|gnu)\.attributes|section \.pdr' | sort
}

for source in 'odd "name".c' "$TESTSUITE"/run/assembly/{jumps,registers}.c; do
  for options in -O0 '-O2 -g' '-Os -fPIC -funwind-tables -ffunction-sections -fdata-sections'; do
    prismcc $options -S "$source" -o text.s
    prismcc $options -c "$source" -o direct.o
    prismcc -c text.s -o own.o
    loaded direct.o > direct.txt
    loaded own.o | diff direct.txt -
    "$TARGET-gcc" -Wa,--fatal-warnings -c text.s -o gnu.o
    prismcc gnu.o -o program
    $RUN ./program
  done
done

# Statements that depend on each other, and those that do not, give the same bytes on any number of threads.
for index in $(seq 200); do
  echo "int f$index(int x) { for (int n = 0; n < x; ++n) x = x * 33 + n;"
  [ $((index % 3)) -eq 0 ] && text="label%=: nop" || text="1: nop"
  echo "__asm__ volatile(\"$text\" : \"+r\"(x)); return x; }"
done > many.c
for mode in -c -S; do
  prismcc -O2 --threads=1 $mode many.c -o one
  prismcc -O2 --threads=8 $mode many.c -o eight
  cmp one eight
done
