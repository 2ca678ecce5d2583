// Each slip gets one error, and what follows it is still checked.
struct record {
  int first +;   // error: expected ';' before '+'
  int second;
};

int table[] = {1, 2 3};  // error: expected '}' before number

int function(struct record *record) {
  int sum = record->second  // error: expected ';' before 'if'
  if (sum > ) {             // error: expected expression before ')'
    sum++;
  } else {
    sum--;
  }
  sum = (sum + 1;           // error: expected ')' before ';'
  return sum + absent;      // error: 'absent' undeclared
}

int after(void) { return 0;  // error: expected '}' at end of input
