// RUN: cp %s a.c && ! prismcc -fsyntax-only -Wall a.c
// RUN(JSON): ! prismcc -fsyntax-only -fdiagnostics-format=json -Wall a.c 2>a.json && python3 -m json.tool a.json
// RUN(ONE): ! prismcc -fsyntax-only -fmax-errors=1 -fdiagnostics-color=always a.c
// RUN(HEADER): ! prismcc -fsyntax-only -xc - <<<'#include <stdoi.h>'
int printf(const char *, ...);
struct item { char *name; long size; };

#define FIELD(p) ((p)->sise)
#define TWICE(p) (2 * FIELD(p))

int show(struct item *item) {
  printf("\t%s: %5d\n", item->name, item->size);
  int total = item[1].name * (1 + item->size) * 2;
  return TWICE(item) + totl
}

// CHECK: a.c:12:17: warning: format '%5d' expects
// CHECK: {{\| {17}\^~~ {17}~{10}$}}
// CHECK: a.c:13:28: error: invalid operands
// CHECK: {{\| {15}~{12} \^  ~{14}$}}
// CHECK: a.c:14:10: error: 'struct item' has no member named 'sise'
// CHECK: a.c:9:23: note: expanded from macro 'TWICE'
// CHECK: a.c:8:24: note: expanded from macro 'FIELD'
// CHECK: a.c:14:24: error: 'totl' undeclared; did you mean 'total'?
// CHECK: ^~~~
// CHECK-NEXT: total

// JSON: "kind": "warning",
// JSON: "line": 12,
// JSON-NEXT: "column": 17,
// JSON: "option": "-Wformat",
// JSON: "message": "expanded from macro 'TWICE'",
// JSON: "fixits": [
// JSON: "string": "total"

// ONE: [1;31merror:
// ONE-NOT: error:
// ONE: compilation terminated due to -fmax-errors=1.

// HEADER: did you mean <stdio.h>?
