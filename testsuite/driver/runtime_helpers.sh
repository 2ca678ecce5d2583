# TARGETS: all
# The helpers of runtime/builtins agree with the machine and with libgcc. HELPER_ROUNDS=10000000 makes it a long test.
prismcc -O2 -fPIC -ffreestanding -fvisibility=hidden -Wall -Wextra -Werror -c "$TESTSUITE"/../runtime/builtins/*.[cS]
"$TARGET-ar" rcs all.a ./*.o
"$TARGET-nm" -g --defined-only --quiet all.a | awk 'NF == 3 && $3 !~ /get_pc_thunk/ {print $3, "own_" $3}' > names
"$TARGET-objcopy" --redefine-syms=names all.a own.a

# The x87 would round the reference twice.
[[ $TARGET == i686-* ]] && exact='-msse2 -mfpmath=sse'
"$TARGET-gcc" -O0 ${exact:-} "$TESTSUITE/driver/inputs/runtime_helpers.c" own.a -lm
$RUN ./a.out "${HELPER_ROUNDS:-3000}"

# Code from gcc calls them by its own conventions, some of which C cannot express.
cat > user.c <<'END'
volatile long long wide = -1000000000007, divisor = 1000;
volatile int narrow = -1007, three = 3, counter;
__attribute__((noinline)) int keeps_many(int (*next)(void)) {
  const int a = next(), b = next(), c = next(), d = next();
  return a * 1000 + b * 100 + c * 10 + d + next();
}
static int count(void) { return __atomic_add_fetch(&counter, 1, __ATOMIC_SEQ_CST); }
int main(void) {
  __builtin___clear_cache((char *)main, (char *)main + 4);
  return !(wide / divisor == -1000000000 && wide % divisor == -7 && (unsigned long long)-wide % divisor == 7 &&
           narrow / three == -335 && narrow % three == -2 && (unsigned)-narrow % three == 2 &&
           (double)wide == -1000000000007.0 && keeps_many(count) == 1239);
}
END
"$TARGET-gcc" -Os -c user.c -o user.obj
prismcc --rtlib=prismcc user.obj
$RUN ./a.out
