# TARGETS: all
# i686 has SSE2, unlike gcc's.
# A macro that gcc also predefines has gcc's value. Floating constants may differ in digits; run/headers checks them.
definitions() { "$@" -dM -E -nostdinc -xc - < /dev/null | grep -Ev 'e[-+][0-9]|__FLT_EVAL_METHOD|__(pic|PIC)__' | sort; }
definitions prismcc > ours
definitions "$TARGET-gcc" > theirs
diff <(comm -23 ours theirs | grep -Ev '__prismcc__|__STDC_EMBED|__SSE|__FXSR') <(:)
diff <(comm -13 ours theirs | grep -E '__(U?INT|SIZE|PTRDIFF|WCHAR|LONG_[MW]|BYTE|CHAR|LDBL|DBL)[^ ]*' | grep -v '__SIZEOF_[FI]') <(:)
