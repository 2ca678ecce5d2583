// The interpreter's library prints what the target's own does.
// The maths library of 32-bit PowerPC has an instruction that QEMU's default processor lacks.
// TARGETS: x86_64 i686 aarch64 arm powerpc64le mips mipsel mips64el
// RUN: prismcc -w %s -lm -o program && %run ./program > expected
// RUN: prismcc -w --interpret %s | diff expected -
// RUN: prismcc -w -O2 -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64 --interpret %s | diff expected -
#include <complex.h>
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// No call is folded.
static const char *hide(const char *volatile text) { return text; }
static volatile double half = 0.5;
static int sign(int number) { return (number > 0) - (number < 0); }

static void print_list(const char *format, ...) {
  va_list list, again;
  va_start(list, format);
  va_copy(again, list);
  printf("%d:", vsnprintf(NULL, 0, format, list));
  vprintf(format, again);
  va_end(again);
  va_end(list);
}

static void formats(void) {
  int count;
  char text[6];
  printf("%5d|%-5d|%+05d|% .3d|%#o|%#X|%hhd|%hu|%.0d|%%|%n\n", 1, 2, -3, 4, 8, 255, 300, -1, 0, &count);
  printf("%d %ld %llu %zu %jd %c %5.2s|%*d|%.*s %p\n", count, LONG_MIN, ULLONG_MAX, (size_t)-1, -5LL, 'x', "abc", -4, 7,
         1, "yz", NULL);
  printf("%f %.3e %g %#g %010.2f %a %F %.15Lf %Lg\n", 1.5, 12345.678, 1e-5, 2.0, -3.14159, 0.75, INFINITY, 1.0L / 3,
         1e100L);
  printf("%2$s %1$d %3$ls\n", 1, "two", L"wide");
  print_list("%d %f %lld %s %Lf\n", 1, 2.0, 3LL, "four", 5.0L);
  printf("%d %s\n", snprintf(text, sizeof text, hide("%s"), "too long"), text);

  long long wide;
  float single;
  double real;
  char word[8], letter;
  int taken = sscanf(hide(" 0x1f -77 1.5 2e3 ab,c"), "%i %lld%f%lf %7[a-z],%c", &count, &wide, &single, &real, word, &letter);
  printf("%d %d %lld %g %g %s %c %d\n", taken, count, wide, single, real, word, letter, sscanf("", "%d", &count));
}

static void conversions(void) {
  const char *const texts[] = {" -0x7fz", "4294967296", "-1", "0778", "x", "1e-2f", "99999999999999999999"};
  for (int index = 0; index < 7; index++) {
    char *end;
    errno = 0;
    long number = strtol(texts[index], &end, 0);
    printf("%ld '%s' %d", number, end, errno == ERANGE);
    printf(" %lu %llu %g", strtoul(texts[index], NULL, 10), strtoull(texts[index], NULL, 36), strtod(texts[index], NULL));
    printf(" %Lg\n", strtold(texts[index], NULL));
  }
  printf("%d %d %lld %d\n", atoi(hide("12x")), div(-7, 2).rem, lldiv(1LL << 40, 3).quot, abs(atoi(hide("-3"))));
}

static void strings(void) {
  char text[32], *copy = strdup(hide("a,b;;c"));
  strncpy(text, hide("one"), sizeof text);
  strncat(strcat(text, hide(" two")), hide(" three"), 4);
  memmove(text + 1, text, 3);
  printf("%s %zu %s %s %s %zu %zu %s %s\n", text, strlen(text), strchr(text, 't'), strrchr(text, 't'), strstr(text, "wo"),
         strspn(text, "on"), strcspn(text, " "), strpbrk(text, "hw"), (char *)memchr(text, 'e', 9));
  printf("%d %d %d %d %s\n", sign(strcmp(text, "\xff")), strncmp(text, "oox", 2), sign(memcmp(text, "oa", 2)),
         strcasecmp(hide("Ab"), "aB"), strerror(ENOENT));
  for (char *token = strtok(copy, ",;"); token; token = strtok(NULL, ",;")) puts(token);
  copy = realloc(copy, 1000);
  puts(copy);
  free(copy);
  for (int c = EOF; c < 256; c += 7) {
    printf("%d%d%d%d%d%d%x ", !isalpha(c), !isdigit(c), !isspace(c), !(ispunct)(c), !isxdigit(c), !iscntrl(c), toupper(c));
  }
  putchar('\n');
}

static void files(void) {
  char line[16];
  FILE *file = fopen("data", "w+");
  fprintf(file, "first\n%d", 12);
  fputc(' ', file);
  fwrite("rest", 2, 2, file);
  printf("%ld ", ftell(file));
  rewind(file);
  fputs(fgets(line, sizeof line, file), stdout);
  int number;
  ungetc('3', file);
  fscanf(file, "%d", &number);
  fseek(file, -3, SEEK_END);
  size_t count = fread(line, 1, sizeof line, file);
  printf("%d %.*s %d\n", number, (int)count, line, feof(file) != 0);
  fclose(file);
  remove("data");
  file = fopen("data", "r");
  printf("%d\n", !file && errno == ENOENT);
}

static void numbers(void) {
  int exponent;
  double whole, fraction = frexp(half * 20, &exponent), rest = modf(half * 7, &whole);
  printf("%g %d %g %g %ld %a\n", fraction, exponent, rest, whole, lround(half * 5), nextafter(half, 0));
  printf("%.9g %.9g %.9g %.5g %.12Lg %g %g\n", sin(half), pow(half, 1.5), atan2(half, -1), expf(half), logl(half),
         fmod(7, half * 4), floor(-half));
  errno = 0;
  int is_nan = isnan(sqrt(-half)) != 0;
  printf("%d %d %.6g %.6g\n", is_nan, errno == EDOM, cabs(half + I), cimag(cexp(half * I) / (half + I)));
  srand(7);
  printf("%d\n", rand());
  char date[40];
  strftime(date, sizeof date, "%F %T %a", gmtime(&(time_t){1000000000}));
  puts(date);
}

static jmp_buf escape;
static int compare(const void *left, const void *right) { return *(const short *)left - *(const short *)right; }
static int give_up(const void *left, const void *right) { longjmp(escape, 5); }
static void handle(int signal) { printf("signal %d\n", signal); }

static void calls_back(void) {
  static short numbers[] = {5, -1, 300, 2, 0};
  qsort(numbers, 5, sizeof *numbers, compare);
  printf("%d %d\n", numbers[0], (int)((short *)bsearch(&(short){5}, numbers, 5, sizeof *numbers, compare) - numbers));
  switch (setjmp(escape)) {
    case 0: qsort(numbers, 5, sizeof *numbers, give_up); break;
    case 5: puts("escaped");
  }

  struct sigaction action = {.sa_handler = handle, .sa_flags = SA_RESETHAND}, old;
  sigemptyset(&action.sa_mask);
  sigaddset(&action.sa_mask, 40);
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGINT, NULL, &old);
  raise(SIGINT);
  printf("%d %d %d %d\n", old.sa_handler == handle, signal(SIGINT, SIG_IGN) == SIG_DFL, sigismember(&action.sa_mask, 40),
         sigismember(&action.sa_mask, 8));
}

int main(void) {
  formats();
  conversions();
  strings();
  files();
  numbers();
  calls_back();
}
