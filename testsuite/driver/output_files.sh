# A failed run leaves no file and harms none, and what is no regular file is written in place.
echo 'int good;' > good.c
echo '#error bad' > bad.c
refuses '#error bad' prismcc -E -MD bad.c -o out.i
only_files good.c bad.c
echo old > out.i
refuses '#error bad' prismcc -E bad.c -o out.i
prints '^old$' cat out.i

ln -s . here
refuses 'would overwrite the input' prismcc -E good.c -o here/good.c
refuses 'cannot write absent/out.i' prismcc -E good.c -o absent/out.i
refuses 'absent.c: No such file' prismcc -E absent.c
refuses 'several inputs' prismcc -E good.c good.c -o out.i

mkfifo pipe
prismcc -E good.c -o pipe &
prints 'int good;' cat pipe
wait $!
test -p pipe

seq 10000 > long.c
(ulimit -f 4; refuses 'File too large' prismcc -E long.c -o long.i)
only_files good.c bad.c long.c out.i here pipe
