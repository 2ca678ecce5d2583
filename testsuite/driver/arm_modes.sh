# TARGETS: arm
# The programs that stretch the back end, in the modes that the run tests do not reach.
for name in atomic_widths carry_chains crowded_literals distant_slots long_functions unwind_tables; do
  for mode in '-O2 -marm -ffunction-sections' '-Os -fno-pic -static'; do
    prismcc $mode -funwind-tables "$TESTSUITE/run/codegen/$name.c"
    $RUN ./a.out
  done
done

# ARM and Thumb code call each other directly, through pointers and in tail calls.
echo 'int odd(int); int even(int n) { return n ? odd(n - 1) : 1; }' > even.c
echo 'int even(int); int (*volatile to_even)(int) = even; int odd(int n) { return n ? to_even(n - 1) : 0; }' > odd.c
echo 'int even(int); int main(void) { return !even(10) || even(7); }' > main.c
for modes in '-marm -mthumb' '-mthumb -marm'; do
  prismcc -O2 $modes -c even.c
  prismcc -O2 $modes "${modes% *}" odd.c main.c even.o
  $RUN ./a.out
done
