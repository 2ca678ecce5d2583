// Cases with one target become a bit test, dense ones a table, and a long range one comparison.
// RUN: prismcc -O0 -stop-after=legalize -c %s
// CHECK: ushr {{.*}}8388627
// CHECK: cmp ule {{.*}}999
// CHECK: switch
int kind(int c) {
    switch (c) {
    case '\t': case '\n': case '\r': case ' ': return 1;
    case 200: return 2;
    case 201: return 3;
    case 203: return 4;
    case 204: return 5;
    case 206: return 6;
    case 5000 ... 5999: return 7;
    }
    return 0;
}
