# Completes prismcc's options, which the compiler lists itself, and otherwise file names.
_prismcc() {
  # bash parts words at '=', so the whole word is read from the line, and only what follows the '=' is offered.
  local word=${COMP_LINE:0:COMP_POINT}
  word=${word##* }
  [[ $word == -* ]] || return 0
  mapfile -t COMPREPLY < <("$1" --completion="$word")
  [[ $word != *=* ]] || COMPREPLY=("${COMPREPLY[@]#*=}")
  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
}
complete -o default -F _prismcc prismcc
