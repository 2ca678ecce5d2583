# Neither the object nor the diagnostics depend on the number of threads, and the trace shows every stage.
for index in $(seq 300); do
  echo "int f$index(int x) { int unused$index;"
  for step in $(seq $((index * 37 % 20))); do echo "if (x & $step) x = x * 33 + 1;"; done
  echo "return x + f$((index / 2 + 1 - (index == 1 ? 0 : index == 2)))(x - 1); }"
done > many.c
for level in -O0 -O2; do
  for threads in 1 2 16; do
    prismcc $level -g -Wall --threads=$threads -c many.c -o $threads.o 2> $threads.txt
    cmp 1.o $threads.o
    cmp 1.txt $threads.txt
  done
done
prints 'unused300' cat 1.txt

prints '^critical path' prismcc -O2 -ftime-report -ftime-trace -c many.c
python3 -m json.tool many.json > trace
for stage in parse lower inline 'generate code'; do prints "\"name\": \".*$stage" cat trace; done
