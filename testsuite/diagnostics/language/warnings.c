// FLAGS: -Wall
int old(void) __attribute__((deprecated("use new")));
int checked(void) __attribute__((warn_unused_result));
static int forgotten(void) { return 0; }  // warning: 'forgotten' defined but not used
int unknown __attribute__((no_such));     // warning: 'no_such' attribute directive ignored

int *conversions(int number, const char *text, unsigned *unsigneds) {
  char *bytes = &number;  // warning: incompatible pointer type
  bytes = text;           // warning: discards 'const' qualifier
  bytes = number;         // warning: makes pointer from integer without a cast
  *bytes = 300;           // warning: changes the value of the constant
  if (number = *bytes)    // warning: suggest parentheses
    return unsigneds;     // warning: changes the signedness
  return &number;         // warning: returns address of local variable
}

int leftovers(int number) {
  int unused;             // warning: unused variable 'unused'
  int only_set;           // warning: variable 'only_set' set but not used
  int excused __attribute__((unused));
  only_set = old();       // warning: 'old' is deprecated: use new
  checked();              // warning: ignoring return value of 'checked'
  number + 1;             // warning: statement with no effect
idle:                     // warning: label 'idle' defined but not used
  undeclared();           // warning: implicit declaration of function 'undeclared'
  number = sizeof(int) > 4 ? 1 << 40 : 0;
  return number << 40;    // warning: left shift count >= width of type
}

_Noreturn void stop(void);
enum colour { RED, GREEN, BLUE };

int falls_off(enum colour colour) {
  switch (colour) {       // warning: enumeration value 'BLUE' not handled in switch
    case RED ... GREEN: return 1;
  }
}                         // warning: control reaches end of non-void function

int never_falls_off(int number) {
  while (1) {
    if (number--) return 1;
    else if (number > 9) break;
  }
  do {
    if (!"reason") return 0;
    stop();
  } while (0);
}
