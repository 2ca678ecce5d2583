# Both wrappers give the object that the compiler gives alone.
printf '#include <stdio.h>\n#include "word.h"\nint say(void) { return puts(WORD); }\n' > unit.c
echo '#define WORD "first"' > word.h
touch -d yesterday unit.c word.h

# distccd gives up root, so the compiler must lie where anybody can run it.
public=$(mktemp -d -p /tmp)
trap 'rm -r "$public"' EXIT
chmod 1777 "$public"
compiler=aarch64-linux-gnu-prismcc
cp "$PRISMCC" "$public/$compiler"
PATH=$public:$PATH
$compiler -O2 -c unit.c -o alone.o

export CCACHE_DIR=$PWD/cache CCACHE_STATSLOG=statistics CCACHE_SLOPPINESS=include_file_ctime
for round in miss hit; do ccache $compiler -O2 -c unit.c -o $round.o; done
prints direct_cache_hit cat statistics
cmp alone.o hit.o

port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
echo "$public/$compiler" > "$public/allowed"
TMPDIR=$public DISTCC_CMDLIST=$public/allowed distccd --daemon --no-detach --listen 127.0.0.1 --port "$port" \
  --allow 127.0.0.1 --jobs 1 --log-level info --log-stderr 2> server.log &
server=$!
trap 'kill $server; rm -r "$public"' EXIT
for _ in $(seq 100); do grep -q 'listening' server.log || sleep 0.1; done
DISTCC_DIR=$PWD DISTCC_HOSTS=127.0.0.1:$port DISTCC_FALLBACK=0 distcc $compiler -O2 -MD -MF unit.d -c unit.c -o remote.o
cmp alone.o remote.o
prints 'word\.h' cat unit.d
