// FLAGS: -Wall -Wextra -Wshadow -Wmissing-prototypes -Wnested-externs -Wredundant-decls -Wcast-qual -Wwrite-strings
struct point { int x, y; };
struct guard { int held; } __attribute__((unused));

static const int limit = 1;           // warning: 'limit' defined but not used [-Wunused-const-variable]
static int measured(void);
int size = sizeof measured();
int static late __attribute__((used));  // warning: 'static' is not at beginning
const const int twice = 2;            // warning: duplicate 'const'
extern int size;                      // warning: redundant redeclaration
char *text = "text";                  // warning: [-Wwrite-strings]

struct point zero[2] = {0}, named = {.y = 1};
struct point half = {1};              // warning: missing initializer for field 'y'
struct point flat[1] = {1, 2};        // warning: missing braces
int table[] = {[1] = 1, [1] = 2};     // warning: initialized field overwritten

/* a /* b */                          // warning: within comment

static int unused_things(int set, int size) {  // warning: parameter 'set' set but not used  // warning: shadows a global
  typedef int spare;                  // warning: typedef 'spare' locally defined but not used
  struct point written;               // warning: variable 'written' set but not used
  int elements[2];                    // warning: variable 'elements' set but not used
  int chained, *through = &table[0];
  struct guard quiet;
  set = 1;
  written.x = 1;
  elements[0] = 1, through[0] = 2;
  return chained = size;
}

int exported(const int *p) {          // warning: no previous prototype
  extern int elsewhere;               // warning: nested extern
  return unused_things(elsewhere, *(int *)p);  // warning: cast discards 'const'
}

void main(void) {}                    // warning: return type of 'main' is not 'int'
