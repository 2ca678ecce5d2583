/* Text that would never end is refused.
// RUN(DEEP): printf '.macro again\nagain\n.endm\nagain\n' | fails prismcc -c -x assembler - -o out.o
// DEEP: <stdin>:2:{{\d+}}: error: macros, repetitions and included files are nested more than 1000 deep
// RUN(LONG): printf '.rept 4000000000\n.byte 0\n.endr\n' | fails prismcc -c -x assembler - -o out.o
// LONG: error: macros, repetitions and included files make more than 64 MiB of text
// RUN(CIRCLE): printf 'a = b + 1\nb = a + 1\n.long a\n' | fails prismcc -c -x assembler - -o out.o
// CIRCLE: error: a symbol is defined through itself
// RUN(LARGE): printf '.space 1 << 40\n' | fails prismcc -c -x assembler - -o out.o
// LARGE: error: the section would be larger than 2 GiB
// RUN(WRAP): printf '.byte 1\n.org 1 << 63\n' | fails prismcc -c -x assembler - -o out.o
// WRAP: <stdin>:2:{{\d+}}: error:
// RUN(WIDE): seq -s, -f 'p%g' 1025 | sed 's/.*/.macro wide &; .endm/' | fails prismcc -c -x assembler - -o out.o
// WIDE: <stdin>:1:{{\d+}}: error: the macro has more than 1024 parameters
*/
