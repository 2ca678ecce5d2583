# A C++ exception passes through C, and runs its cleanups on the way.
cat > through.c <<'END'
int cleaned;
static void clean(int *value) { cleaned = 10 * cleaned + *value; }
int through(int (*callee)(void)) {
  int outer __attribute__((cleanup(clean))) = 1, inner __attribute__((cleanup(clean))) = 2;
  return callee();
}
END
cat > catch.cpp <<'END'
extern "C" int cleaned, through(int (*)());
int main() {
  try {
    through([]() -> int { throw 7; });
  } catch (int thrown) {
    return thrown != 7 || cleaned != 21;
  }
  return 1;
}
END
g++ -c catch.cpp
for options in -O0 '-O2 -g -fstack-protector-strong -ffunction-sections -Wl,--gc-sections' '-Os -static'; do
  prismcc -fexceptions $options through.c catch.o -lstdc++
  ./a.out
done
