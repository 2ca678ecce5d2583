// The first declaration decides the section, and `copy` carries it over.
// RUN: prismcc -w -c %s -o object.o && objdump -t object.o
// CHECK: kept {{0+4}} placed
// CHECK: kept {{0+4}} beside
extern int placed __attribute__((section(("kept"))));
int placed __attribute__((section("ignored"))) = 1;
int beside __attribute__((copy(placed))) = 2;
