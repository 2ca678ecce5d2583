# Deep input works, and absurd input ends with an error at its place.
repeat() { awk -v text="$1" -v count="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'; }
calls() { echo '#define F(x) x'; repeat 'F(' "$1"; echo -n core; repeat ')' "$1"; echo; }
parentheses() { echo "#if $(repeat '(' "$1")1$(repeat ')' "$1")"; echo core; echo '#endif'; }

for shape in calls parentheses; do
  prints '^core$' prismcc -E -P - < <($shape 500)
  refuses '^<stdin>:[12]:[0-9]+: .*error: .* more than' prismcc -E - < <($shape 100000)
done
prints '^core$' prismcc -E -P - < <(repeat '#if 1\n' 100000; echo core; repeat '#endif\n' 100000)

echo '#include "loop.c"' > loop.c
refuses 'nested more than 200 deep' prismcc -E loop.c
for level in $(seq 40); do echo "#define M$level M$((level - 1)) M$((level - 1))"; done > doubling.c
echo M40 >> doubling.c
refuses '^doubling.c:41:1: fatal error: macro expansion takes more than' prismcc -E doubling.c
