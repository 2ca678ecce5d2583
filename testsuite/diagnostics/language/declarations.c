long char wide;                       // error: invalid combination of type specifiers
int double twice;                     // error: two or more data types
unknown name;                         // error: unknown type name 'unknown'
static extern int both;               // error: multiple storage classes
int functions[2](void);               // error: as array of functions
int returns_array(void)[2];           // error: function returning an array
char huge[1ULL << 63];                // error: exceeds maximum object size
int count, variable[count];           // error: variably modified 'variable' at file scope
int not_constant = count;             // error: initializer element is not constant
int outside[2] = {[2] = 1};           // error: exceeds array bounds
struct repeated { int a; union { int a; }; };  // error: duplicate member 'a'
struct flexible { int n, items[], after; };    // error: flexible array member not at end
struct widths { char c : 9; };                 // error: width of 'c' exceeds its type
enum { LARGEST = 2147483647, BEYOND };         // error: overflow in enumeration values
int aligned __attribute__((aligned(3)));       // error: not a positive power of 2
void handler(void) __attribute__((ms_abi));    // error: the attribute 'ms_abi' is not supported
int dangling(void) __attribute__((alias("absent")));  // error: aliased to undefined symbol 'absent'
int into_ring(void) __attribute__((alias("ring")));
int ring(void) __attribute__((alias("rest_of_ring")));  // error: 'ring' is part of an alias cycle
int rest_of_ring(void) __attribute__((alias("ring")));

int shared;
static int shared;  // error: static declaration of 'shared' follows non-static  // note@-1: previous declaration
int promoted();
int promoted(char);  // error: conflicting types for 'promoted'
int defined(void) { return 0; }
int defined(void) { return 1; }  // error: redefinition of 'defined'

void outer(void) {
  int inner(void) { return 0; }  // error: nested functions are not supported
  int sized[count] = {1};        // error: variable-sized object may not be initialized
}
