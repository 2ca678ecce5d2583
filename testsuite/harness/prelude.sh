# Read before each driver test and each RUN line. $PRISMCC is the compiler, $TARGET the triple, and $RUN what goes
# before a program to run it. $TESTSUITE is the folder of all tests.
unset BASH_ENV
set -Eeuo pipefail
trap 'echo "${BASH_SOURCE[0]:-RUN}:$LINENO: failed: $BASH_COMMAND" >&2' ERR

prismcc() {
  "$PRISMCC" --target="$TARGET" -fverify "$@"
}

# fails COMMAND...: the command ends with status 1, as a crash does not.
fails() {
  local status=0
  "$@" || status=$?
  [ "$status" -eq 1 ] || { echo "status $status, not 1: $*" >&2; return 1; }
}

# prints PATTERN COMMAND...: the command succeeds, and a line of its output matches the extended regular expression.
prints() {
  local output
  output=$("${@:2}" 2>&1) || { echo "$output" >&2; return 1; }
  grep -Eq -- "$1" <<<"$output" || { printf 'no match for %s in:\n%s\n' "$1" "$output" >&2; return 1; }
}

# refuses PATTERN COMMAND...: the same for a command that must fail.
refuses() {
  prints "$1" fails "${@:2}"
}

# only_files NAME...: the folder holds these and nothing else.
only_files() {
  diff <(printf '%s\n' "$@" | sort) <(ls -A)
}
