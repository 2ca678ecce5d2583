// Each way to reach a variable: in a library, and in each kind of executable, where the linker rewrites the code.
// TARGETS: x86_64 i686
// RUN: prismcc -O2 -fPIC -DLIBRARY -c %s -o library.o && prismcc -shared library.o -o libsymbols.so
// RUN: prismcc -O2 %s -L. -lsymbols -Wl,-rpath,. -o shared && %run ./shared
// RUN: prismcc -O0 -fno-pie -no-pie %s -L. -lsymbols -Wl,-rpath,. -o fixed && %run ./fixed
// RUN: prismcc -O2 -fno-pie -static %s library.o -o static && %run ./static
// RUN(RELOCATIONS): readelf -rW library.o | grep -o 'R_[0-9A-Z_]*' | sort -u
// RELOCATIONS: {{R_386_GOT32X|R_X86_64_DTPOFF32}}
// RELOCATIONS: {{R_386_TLS_GD|R_X86_64_GOTTPOFF}}
// RELOCATIONS: {{R_386_TLS_GOTIE|R_X86_64_REX_GOTPCRELX}}
// RELOCATIONS: {{R_386_TLS_LDM|R_X86_64_TLSGD}}
// RELOCATIONS: {{R_386_TLS_LDO_32|R_X86_64_TLSLD}}

extern int plain[3];
extern _Thread_local int global[3];
extern _Thread_local int initial[3] __attribute__((tls_model("initial-exec")));
int sum(int index);

#ifdef LIBRARY
int plain[3] = {0, 1, 2};
_Thread_local int global[3] = {0, 10, 20};
_Thread_local int initial[3] = {0, 100, 200};
static _Thread_local int local[3] = {0, 1000, 2000};

int sum(int index) { return plain[index] + global[index] + initial[2] + local[index]++; }
#else
int printf(const char*, ...);
_Thread_local int own[3] = {0, 10000, 20000};

int main(int count, char** arguments) {
  plain[count] += 4;
  global[1] += 40;
  initial[count + 1] += 400;
  int* volatile address = &own[2];
  printf("sum %d\n", sum(count) + own[count] + *address);
}
#endif

// CHECK: sum 31655
// CHECK-NEXT: sum 31655
// CHECK-NEXT: sum 31655
