# same_as_gnu FILE TRIPLE: prismcc and GNU as make the same code and relocations of an assembly file.
same_as_gnu() {
  prismcc -c -x assembler-with-cpp "$1" -o ours.o
  prismcc -E -P -x assembler-with-cpp "$1" | "$2-as" -o theirs.o
  diff <("$2-objdump" -dr ours.o | tail -n +3) <("$2-objdump" -dr theirs.o | tail -n +3)
  echo same
}
