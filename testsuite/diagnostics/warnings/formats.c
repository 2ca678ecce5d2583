// FLAGS: -Wall -Wformat=2
// TARGETS: x86_64 arm
#include <inttypes.h>
#include <libintl.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

void report(int level, const char *format, ...) __attribute__((format(printf, 2, 3)));
enum colour { red };

void right(const char *s, size_t z, int64_t big, enum colour c, va_list list, wchar_t *wide) {
  static const char fixed[] = "%d";
  char buffer[8], *made;
  short small;
  printf("%-5s %zu %" PRId64 " %u %hhx %c %%%m %p %ls\n", s, z, big, c, 1, 'c', s, wide);
  printf("%*.*f %Lg %2$d", 1, 2, 3.0f, 4.0L);
  printf(z ? "%d" : "none", 1);
  printf(gettext("plain"));
  printf(fixed, 1);
  vprintf(s, list);
  sscanf(s, "%7[^]%]%*d %hd %ms %zu", buffer, &small, &made, &z);
}

void wrong(char *s, long l, double d, const int *fixed) {
  printf("%d", l);           // warning: format '%d' expects argument of type 'int', but argument 2 has type 'long int'
  printf("%lld", l);         // warning: expects argument of type 'long long int'
  printf("%s", 1);           // warning: expects argument of type 'char *'
  printf("%*d", d, 1);       // warning: the '*' of format
  printf("%d %d", 1);        // warning: expects a matching 'int' argument
  printf("%d", 1, 2);        // warning: too many arguments for format
  printf("%y");              // warning: unknown conversion '%y'
  printf("100%");            // warning: incomplete conversion
  printf("%hf", d);          // warning: 'h' length modifier with 'f'
  printf("");                // warning: zero-length format
  printf(s);                 // warning: not a string literal and no format arguments [-Wformat-security]
  printf(s, 1);              // warning: [-Wformat-nonliteral]
  printf(gettext("%s"), l);  // warning: argument 2 has type 'long int'
  report(1, "%f", 1);        // warning: argument 3 has type 'int'
  scanf("%f", &d);           // warning: expects argument of type 'float *'
  scanf("%d", fixed);        // warning: writing into constant object
}
