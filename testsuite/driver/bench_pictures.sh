# The benchmark's ratios and pictures come from a saved file of figures and from the compiler's own trace.
cat > figures.csv <<'END'
measure,target,level,program,name,value
compile,x86_64,O2,small,prismcc,1
compile,x86_64,O2,small,gcc,50
compile,x86_64,O2,small,clang,60
compile,x86_64,O2,large,prismcc,8
compile,x86_64,O2,large,gcc,200
compile,x86_64,O2,large,clang,100
run,x86_64,O2,small,prismcc,3
run,x86_64,O2,small,gcc,2
END
echo 'int twice(int x) { return 2 * x; }' > twice.c
prismcc -O2 -ftime-trace=trace.json -c twice.c
PYTHONPATH=$TESTSUITE python3 -B -m bench draw --results . > tables
prints '^compile, x86_64 -O2: 0.040$' cat tables
prints '^  large +0.080  prismcc 8.00 s, gcc 200 s, clang 100 s$' cat tables
prints '>1.5 of the better peer' cat peers.svg
prints '>thread 1<' cat trace.svg
for picture in peers.svg trace.svg; do python3 -c "import xml.dom.minidom as m; m.parse('$picture')"; done
