# The rules of -M and its family name what was read, quoted for make.
mkdir 'my $dir'
echo '#include <stdio.h>' > 'my $dir/a#b.h'
printf '#include "my $dir/a#b.h"\n#include <stddef.h>\n' > a.c

diff <(prismcc -MM -MP a.c) - <<'END'
a.o: a.c \
 my\ $$dir/a\#b.h
my\ $$dir/a\#b.h:
END
prints '/usr/include/stdio.h' prismcc -M a.c
prints '^\$x \$\$y: a.c' prismcc -MM -MT '$x' -MQ '$y' a.c
prismcc -E -MMD a.c -o out.i
prints '^a.o: a.c' cat out.d
prismcc -E -Wp,-MMD,kernel.d a.c -o out.i
cmp out.d kernel.d

echo '#include "generated.h"' > b.c
refuses 'generated.h: No such file' prismcc -MM b.c
prints '^ generated.h$' prismcc -MM -MG b.c
