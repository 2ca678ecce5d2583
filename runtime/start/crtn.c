/* Empty, since crti.c leaves nothing to finish. It exists for the builds that ask for crtn.o by name. */
