// Invalid C that is easy to let through.
struct flexible { int count; char text[]; };
struct flexible own = {1, "fits"};
union { struct flexible head; char room[16]; } roomy = {{1, "fits too"}};
struct flexible nested[] = {{1, "no"}};  // error: flexible array member in a nested context

inline struct empty;                     // error: not allowed in an empty declaration
_Alignas(0) typedef int aligned;         // error: alignment specified for typedef
enum small { big = 256 } __attribute__((mode(byte)));  // error: mode too small
struct gone { int member __attribute__((unavailable)); } __attribute__((unavailable));
struct gone *pointer;                    // error: 'struct gone' is unavailable

static int hidden;
void completes(void) { extern int array[3]; }
extern int array[];

void blocks(int n) {
  static int storage[8];
  static int (*row)[n] = (int (*)[n])storage;
  __auto_type a = 1, b = 2;              // error: single declarator
  for (struct local { int x; } l; n;) {} // error: declared in a 'for' loop
  n = sizeof array;                      // error: incomplete type
  int hidden;
  { extern int hidden; }                 // error: previously declared 'static'
}

struct one { int only; } crowded = {1, {2}};  // error: extra brace group  // warning: excess elements
void declares(void) { double hidden_function(void); }
void calls(void) { hidden_function(); }  // error: incompatible implicit declaration  // warning: implicit declaration
typedef struct tagged int;               // error: two or more data types  // warning: useless type name
struct holder { int first; struct tagged int; };  // error: two or more data types  // warning: does not declare
