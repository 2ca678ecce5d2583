// FLAGS: -Wextra -Wshadow -Wmissing-prototypes -Wstrict-prototypes -Wdeclaration-after-statement -Wvla
const int qualified(void);  // warning: type qualifiers ignored on function return type
int vague();                // warning: isn't a prototype
int total;

void unannounced(int count) {  // warning: no previous prototype for 'unannounced'
  int total = count;           // warning: declaration of 'total' shadows
  if (total);                  // warning: empty body
  int late[count];             // warning: mixed declarations and code  // warning: variable length array 'late'
}
