// RUN: prismcc -E -P %s
#define text(x) #x
#define expanded_text(x) text(x)
#define nothing
text(  a   +
       "b\n" '\\'  ) text() expanded_text(a nothing+b) expanded_text(<nothing>)
// CHECK: "a + \"b\\n\" '\\\\'" "" "a +b" "<>"

#define join(a, b) a ## b
#define join3(a, b, c) a ## b ## c
join(x, 1) join(1e, +) join(<<, =) join(L, "s") join(a b, c d) [join(,)] join3(, 4, ) join3(1, , 3) join(no, thing).
// CHECK-NEXT: x1 1e+ <<= L"s" a bc d [] 4 13 .

#define hashes # ## #
expanded_text(x hashes y)
// CHECK-NEXT: "x ## y"

#define gnu(format, ...) f(format, ## __VA_ARGS__)
#define named(format, rest...) f(format , ##rest)
gnu(a) gnu(a,) gnu(a, b, c) named(a) named(a,b)
// CHECK-NEXT: f(a) f(a,) f(a, b, c) f(a ) f(a ,b)

#define optional(...) f(0 __VA_OPT__(,) __VA_ARGS__)
#define pasted(x, ...) __VA_OPT__(a x ## x) ## b
#define quoted(x, ...) #__VA_OPT__(x ## x (x))
optional() optional(nothing) optional(1, 2) pasted(, 1) pasted(c) quoted(y, 1) quoted(y)
// CHECK-NEXT: f(0 ) f(0 ) f(0 , 1, 2) a b b "yy (y)" ""
