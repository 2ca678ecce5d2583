# same_as_gnu FILE OPTION...: prismcc and GNU as give the same code, relocations, unwind tables and attributes.
same_as_gnu() {
  local file=$1 side
  shift
  prismcc "$@" -c "$file" -o ours.o
  arm-linux-gnueabihf-gcc "$@" -Wa,-W -c "$file" -o theirs.o
  for side in ours theirs; do
    arm-linux-gnueabihf-objdump -drz $side.o | tail -n +4 > $side.txt
    arm-linux-gnueabihf-readelf -Au $side.o | sed 's/ at offset [^ ]*//' >> $side.txt
    arm-linux-gnueabihf-readelf -sW $side.o | awk '$4 == "FUNC" { $1 = $7 = ""; print }' | sort >> $side.txt
  done
  diff theirs.txt ours.txt
  echo "$(wc -l < ours.txt) lines agree"
}
