# Source is read however an editor saved it.
printf '\xef\xbb\xbf#define A 1 \\ \r\n + 2\r\n/* \xe9 */\fA __LINE__\rA __LINE__' > odd.c
diff <(prismcc -E -P odd.c | tr -d ' ') <(printf '1+23\n1+24\n')
printf '\xff\xfei\0n\0t\0' > wide.c
refuses 'UTF-16' prismcc -E wide.c

# Preprocessed text is not expanded again, and its markers say where it came from.
printf '# 7 "first.c"\n#define B 2\nlinux B\n#error here\n' > text.i
refuses '^linux B$' prismcc -E text.i
refuses '^first.c:9:2: error' prismcc -E text.i
