/* The interface of the unwinder in gcc's libgcc_s.so.1 and libgcc_eh.a: that of the Itanium C++ ABI, or on 32-bit ARM
   that of its Exception Handling ABI, with GNU's additions to both. */
#ifndef _UNWIND_H
#define _UNWIND_H

#pragma GCC visibility push(default)

typedef __UINTPTR_TYPE__ _Unwind_Word, _Unwind_Ptr, _Unwind_Internal_Ptr;
typedef __INTPTR_TYPE__ _Unwind_Sword;
typedef unsigned long _uleb128_t;
typedef long _sleb128_t;

typedef enum {
  _URC_NO_REASON = 0,
  _URC_FOREIGN_EXCEPTION_CAUGHT = 1,
  _URC_END_OF_STACK = 5,
  _URC_HANDLER_FOUND = 6,
  _URC_INSTALL_CONTEXT = 7,
  _URC_CONTINUE_UNWIND = 8,
#ifdef __arm__
  _URC_OK = 0,
  _URC_FAILURE = 9
#else
  _URC_FATAL_PHASE2_ERROR = 2,
  _URC_FATAL_PHASE1_ERROR = 3,
  _URC_NORMAL_STOP = 4
#endif
} _Unwind_Reason_Code;

typedef int _Unwind_Action;
#define _UA_SEARCH_PHASE 1
#define _UA_CLEANUP_PHASE 2
#define _UA_HANDLER_FRAME 4
#define _UA_FORCE_UNWIND 8
#define _UA_END_OF_STACK 16

struct _Unwind_Context;

#ifdef __arm__

#define __ARM_EABI_UNWINDER__ 1
#define _Unwind_Exception _Unwind_Control_Block

typedef __UINT32_TYPE__ _uw, _Unwind_EHT_Header;
typedef char _Unwind_Exception_Class[8];
typedef struct _Unwind_Context _Unwind_Context;

typedef enum {
  _US_VIRTUAL_UNWIND_FRAME = 0,
  _US_UNWIND_FRAME_STARTING = 1,
  _US_UNWIND_FRAME_RESUME = 2,
  _US_ACTION_MASK = 3,
  _US_FORCE_UNWIND = 8,
  _US_END_OF_STACK = 16
} _Unwind_State;

typedef struct __attribute__((__aligned__(8))) _Unwind_Control_Block {
  _Unwind_Exception_Class exception_class;
  void (*exception_cleanup)(_Unwind_Reason_Code, struct _Unwind_Control_Block *);
  struct { _uw reserved1, reserved2, reserved3, reserved4, reserved5; } unwinder_cache;
  struct { _uw sp, bitpattern[5]; } barrier_cache;
  struct { _uw bitpattern[4]; } cleanup_cache;
  struct { _uw fnstart; _Unwind_EHT_Header *ehtp; _uw additional, reserved1; } pr_cache;
} _Unwind_Control_Block;

/* Registers are read and written through the "virtual register set". */
typedef enum { _UVRSC_CORE, _UVRSC_VFP, _UVRSC_FPA, _UVRSC_WMMXD, _UVRSC_WMMXC } _Unwind_VRS_RegClass;
typedef enum {
  _UVRSD_UINT32, _UVRSD_VFPX, _UVRSD_FPAX, _UVRSD_UINT64, _UVRSD_FLOAT, _UVRSD_DOUBLE
} _Unwind_VRS_DataRepresentation;
typedef enum { _UVRSR_OK, _UVRSR_NOT_IMPLEMENTED, _UVRSR_FAILED } _Unwind_VRS_Result;

_Unwind_VRS_Result _Unwind_VRS_Get(_Unwind_Context *, _Unwind_VRS_RegClass, _uw, _Unwind_VRS_DataRepresentation, void *);
_Unwind_VRS_Result _Unwind_VRS_Set(_Unwind_Context *, _Unwind_VRS_RegClass, _uw, _Unwind_VRS_DataRepresentation, void *);
void _Unwind_Complete(_Unwind_Control_Block *);

static __inline__ _Unwind_Word _Unwind_GetGR(_Unwind_Context *__context, int __number) {
  _uw __value;
  _Unwind_VRS_Get(__context, _UVRSC_CORE, __number, _UVRSD_UINT32, &__value);
  return __value;
}

static __inline__ void _Unwind_SetGR(_Unwind_Context *__context, int __number, _Unwind_Word __value) {
  _Unwind_VRS_Set(__context, _UVRSC_CORE, __number, _UVRSD_UINT32, &__value);
}

/* The lowest bit of r15 tells Thumb state, and is no part of the address. */
#define _Unwind_GetIP(context) (_Unwind_GetGR(context, 15) & ~(_Unwind_Word)1)
#define _Unwind_GetIPInfo(context, is_exact) (*(is_exact) = 0, _Unwind_GetIP(context))
#define _Unwind_SetIP(context, address) _Unwind_SetGR(context, 15, (address) | (_Unwind_GetGR(context, 15) & 1))

#else

typedef __UINT64_TYPE__ _Unwind_Exception_Class;

struct _Unwind_Exception;
typedef void (*_Unwind_Exception_Cleanup_Fn)(_Unwind_Reason_Code, struct _Unwind_Exception *);

struct __attribute__((__aligned__)) _Unwind_Exception {
  _Unwind_Exception_Class exception_class;
  _Unwind_Exception_Cleanup_Fn exception_cleanup;
  _Unwind_Word private_1, private_2;
};

typedef _Unwind_Reason_Code (*_Unwind_Personality_Fn)(int, _Unwind_Action, _Unwind_Exception_Class,
                                                      struct _Unwind_Exception *, struct _Unwind_Context *);

_Unwind_Word _Unwind_GetGR(struct _Unwind_Context *, int);
void _Unwind_SetGR(struct _Unwind_Context *, int, _Unwind_Word);
_Unwind_Ptr _Unwind_GetIP(struct _Unwind_Context *);
_Unwind_Ptr _Unwind_GetIPInfo(struct _Unwind_Context *, int *);
void _Unwind_SetIP(struct _Unwind_Context *, _Unwind_Ptr);
void *_Unwind_FindEnclosingFunction(void *);

#endif

typedef _Unwind_Reason_Code (*_Unwind_Stop_Fn)(int, _Unwind_Action, _Unwind_Exception_Class, struct _Unwind_Exception *,
                                               struct _Unwind_Context *, void *);
typedef _Unwind_Reason_Code (*_Unwind_Trace_Fn)(struct _Unwind_Context *, void *);

_Unwind_Reason_Code _Unwind_RaiseException(struct _Unwind_Exception *);
_Unwind_Reason_Code _Unwind_ForcedUnwind(struct _Unwind_Exception *, _Unwind_Stop_Fn, void *);
_Unwind_Reason_Code _Unwind_Resume_or_Rethrow(struct _Unwind_Exception *);
_Unwind_Reason_Code _Unwind_Backtrace(_Unwind_Trace_Fn, void *);
void _Unwind_Resume(struct _Unwind_Exception *);
void _Unwind_DeleteException(struct _Unwind_Exception *);

_Unwind_Word _Unwind_GetCFA(struct _Unwind_Context *);
void *_Unwind_GetLanguageSpecificData(struct _Unwind_Context *);
_Unwind_Ptr _Unwind_GetRegionStart(struct _Unwind_Context *);
_Unwind_Ptr _Unwind_GetDataRelBase(struct _Unwind_Context *);
_Unwind_Ptr _Unwind_GetTextRelBase(struct _Unwind_Context *);

#pragma GCC visibility pop

#endif
