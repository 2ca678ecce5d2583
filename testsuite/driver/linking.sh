# TARGETS: all
# Each kind of program, and a shared library, links and runs.
printf '#include <stdio.h>\nextern int seven;\nint twice(int);\nint main(void) { printf("%%d\\n", twice(seven)); }\n' > main.c
echo 'int seven = 7; int twice(int x) { return 2 * x; }' > part.c
for mode in '' -static '-no-pie -fno-pie'; do
  prismcc $mode main.c part.c
  prints '^14$' $RUN ./a.out
done
prismcc -fPIC -shared part.c -o libpart.so
prismcc -c main.c
prismcc main.o -L. -lpart -Wl,-rpath,"$PWD"
prints '^14$' $RUN ./a.out

refuses 'undefined reference to .*twice' prismcc main.c -o broken
refuses 'cannot find Scrt1.o .* install libc6-dev' prismcc --sysroot=. main.o
only_files main.c part.c main.o libpart.so a.out
