# The attributes that choose a section, or keep it from the linker's collection.
cat >kept.c <<'END'
__attribute__((used, retain)) static int kept_number = 1;
__attribute__((retain)) void kept_function(void) {}
void dropped_function(void) {}
__attribute__((noinit)) int untouched;
__attribute__((persistent)) int lasting = 2;
int main(void) { return 0; }
END
prismcc -O2 -ffunction-sections -fdata-sections -c kept.c
prints '\.noinit +NOBITS' readelf -SW kept.o
prints '\.persistent +PROGBITS .* WA ' readelf -SW kept.o
prismcc kept.o -Wl,--gc-sections -o kept
prints kept_number nm kept
prints kept_function nm kept
fails grep -q dropped_function <(nm kept)
