/* A comment does not spoil the guard. */
#if !defined(GUARDED_H)
#define GUARDED_H
guarded
#endif
