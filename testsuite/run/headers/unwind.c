// FLAGS: -fexceptions -funwind-tables
// A backtrace sees each frame, and a forced unwind runs a cleanup on its way to the end of the stack.
#include <assert.h>
#include <stdlib.h>
#include <unwind.h>

static int cleaned;

static _Unwind_Reason_Code find_frame(struct _Unwind_Context *context, void *wanted) {
  void **address = wanted;
  if (_Unwind_GetIP(context) == ((_Unwind_Ptr)*address & ~(_Unwind_Ptr)1) || _Unwind_GetIP(context) == (_Unwind_Ptr)*address)
    *address = 0;
  return _URC_NO_REASON;
}

static _Unwind_Reason_Code stop(int version, _Unwind_Action action, _Unwind_Exception_Class class,
                                struct _Unwind_Exception *exception, struct _Unwind_Context *context, void *data) {
  if (cleaned || (action & _UA_END_OF_STACK)) exit(cleaned != 7);
  return _URC_NO_REASON;
}

__attribute__((noinline)) static void unwind(void) {
  void *caller = __builtin_return_address(0);
  _Unwind_Backtrace(find_frame, &caller);
  assert(!caller);
  static struct _Unwind_Exception exception;
  _Unwind_ForcedUnwind(&exception, stop, 0);
  abort();
}

static void clean(int *value) { cleaned = *value; }

int main(void) {
  int value __attribute__((cleanup(clean))) = 7;
  unwind();
  return 1;
}
