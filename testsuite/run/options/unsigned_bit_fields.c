// A bit-field is signed only if its declaration, or a typedef behind it, says so.
// FLAGS: -funsigned-bitfields -fsigned-char
typedef int plain;
typedef signed int marked;
typedef marked still_marked;
enum direction { back = -1, forth = 1 };

struct fields {
  int a : 3;
  plain b : 3;
  volatile short c : 3;
  char d : 3;
  long long e : 40;
  signed f : 3;
  still_marked g : 3;
  enum direction h : 3;
  int whole;
};

volatile int minus_one = -1;

int main(void) {
  struct fields all;
  all.a = all.b = all.c = all.d = all.e = all.f = all.g = all.h = all.whole = minus_one;
  if (all.a != 7 || all.b != 7 || all.c != 7 || all.d != 7 || all.e != 0xffffffffff) return 1;
  return all.f != -1 || all.g != -1 || all.h != back || all.whole != -1;
}
