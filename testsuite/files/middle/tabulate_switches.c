// RUN: prismcc -O2 -emit-ir %s -o -
// RUN(FIXED): prismcc -O2 -fno-pie -emit-ir %s -o -
// RUN(OFF): prismcc -O2 -fno-jump-tables -emit-ir %s -o -

// CHECK: function @days
// CHECK-NOT: switch
// CHECK: ptr_add @days.table.
// CHECK-NEXT: load_u16
// OFF-NOT: .table.
int days(int month) {
  switch (month) {
    case 1: return 0;
    case 2: return 31;
    case 3: return 59;
    case 4: return 90;
    case 6: return 151;
    case 12: return 334;
    default: return 999;
  }
}

// Addresses in a table would need relocating.
// CHECK: function @name
// CHECK: switch
// FIXED: ptr_add @name.table.
const char* name(int day) {
  switch (day) {
    case 0: return "Sunday";
    case 1: return "Monday";
    case 2: return "Tuesday";
    case 3: return "Wednesday";
    default: return "later";
  }
}
