void jumps(int count, double real) {
  break;         // error: break statement not within loop or switch
  case 1:;       // error: 'case' label not within a switch statement
  goto nowhere;  // error: label 'nowhere' used but not defined
  goto past;     // error: jump into scope of identifier with variably modified type
  goto within;   // error: jump into statement expression
  ({ within: 0; });
  int array[count];
past:
past:;           // error: duplicate label 'past'
  switch (real) {}  // error: switch quantity not an integer
  switch (count) {
    continue;       // error: continue statement not within a loop
    case count:     // error: case label is not an integer constant
    case 1 ... 5:
    case 3:;        // error: duplicate case value
    int later[count];
    default:;       // error: switch jumps into scope
  }
}
