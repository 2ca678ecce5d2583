// Attributes on what they do not suit.
struct member { int x __attribute__((section("a"))); };  // error: section attribute not allowed for 'x'
typedef int placed __attribute__((section("a")));        // error: section attribute not allowed for 'placed'
void takes(int x __attribute__((section("a"))));         // error: section attribute not allowed for 'x'
struct __attribute__((mode(SI))) moded { int x; };       // error: cannot be applied to 'struct moded'

typedef struct member big __attribute__((scalar_storage_order("big-endian")));  // error: only where a struct
typedef struct member little __attribute__((scalar_storage_order("little-endian")));
int like_a_type __attribute__((copy((struct member *)0)));  // error: copying the attributes of a struct

int good(void *, const char *, ...) __attribute__((format(printf, 2, 3)));
int listed(const char *, __builtin_va_list) __attribute__((format(printf, 1, 0)));
int unprototyped() __attribute__((format(printf, 1, 2)));
int (*__attribute__((format(printf, 1, 2))) chooses(int))(const char *, ...);
int no_text(int, ...) __attribute__((format(printf, 1, 2)));             // error: has type 'int'
int fixed(const char *) __attribute__((format(printf, 1, 2)));           // error: not where '...' starts
int early(const char *, int, ...) __attribute__((format(scanf, 1, 2)));  // error: not where '...' starts
int dated(const char *, ...) __attribute__((format(strftime, 1, 2)));    // error: cannot format arguments
int translates(const char *) __attribute__((format_arg(1)));             // error: must return a string
[[nodiscard(0)]] int reasoned(void);                                     // error: expected string literal

int function(void) { return 0; }
extern int variable __attribute__((alias("function")));       // error: between a function and a variable
extern int reference(void) __attribute__((weakref("other"))); // error: must have static linkage

extern int twice __asm__("first") __attribute__((section("first")));
extern int twice __attribute__((section("second")));  // warning: conflicts with the earlier 'first'
extern int twice __asm__("second");                   // warning: conflicts with the earlier 'first'
