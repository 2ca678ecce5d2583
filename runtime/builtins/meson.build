builtin_sources = files('../start/crtn.c')
