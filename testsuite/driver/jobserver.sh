# Under make, a second thread needs a token, and every token goes back.
for index in $(seq 400); do
  echo "int f$index(int x) { for (int i = 0; i < x; i++) x = x * 33 + $index / (i + 1); return x; }"
done > many.c
threads() {
  python3 -c 'import json; print(len({event["tid"] for event in json.load(open("many.json"))["traceEvents"]}))'
}
mkfifo tokens
exec 7<> tokens
for jobserver in 7,7 fifo:tokens; do
  MAKEFLAGS="-j2 --jobserver-auth=$jobserver" prismcc -O2 -ftime-trace -c many.c
  test "$(threads)" -eq 1
  printf '+' >&7
  MAKEFLAGS="-j2 --jobserver-auth=$jobserver" prismcc -O2 -ftime-trace -c many.c
  test "$(threads)" -le 2
  read -r -t 5 -n 1 -u 7 token
  test "$token" = +
done

first_core=$(taskset -pc $$ | sed 's/.*: *\([0-9]*\).*/\1/')
taskset -c "$first_core" "$PRISMCC" -O2 -ftime-trace -c many.c
test "$(threads)" -eq 1

printf 'all:\n\t+%s -O2 -c many.c\n' "$PRISMCC" > Makefile
test -z "$(make -s -j4 2>&1)"
