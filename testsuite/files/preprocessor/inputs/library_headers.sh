flags=(-O2 -D_GNU_SOURCE -D_FORTIFY_SOURCE=2 -w -c)
errno_h=$(echo '#include <errno.h>' | prismcc -M -xc - | grep -om1 '/[^ ]*/errno\.h')
package=$(dpkg -S "$(realpath "$errno_h")" | cut -d' ' -f1)
dpkg -L "${package%:}" | sed -nE "s,.*/include/($TARGET/)?(.*\.h)$,\2,p" | grep -Ev '^(bits|gnu|finclude)/' |
  while read -r header; do echo "#include <$header>" >"${header//\//_}.c"; done

for source in *.c; do
  prismcc "${flags[@]}" "$source" 2>errors || ! "$TARGET-gcc" "${flags[@]}" "$source" 2>gcc-errors || { cat errors; exit 1; }
done
echo "$(find . -name '*.o' | wc -l) headers compile"
