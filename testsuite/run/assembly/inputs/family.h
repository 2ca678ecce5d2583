// The same few instructions in each family's language. Operands are ints, unless they are addresses.
#define CHECK(condition) ((condition) ? (void)0 : __builtin_abort())

#if defined __x86_64__ || defined __i386__
#define ADD(sum, term) "addl %" term ", %" sum
#define ADD_CONSTANT ADD
#define LOAD(to, from) "movl %" from ", %" to
#define STORE(to, from) "movl %" from ", %" to
#define JUMP_IF_ZERO(value, label) "testl %" value ", %" value "\n\tjz " label
#define SAVED_REGISTER "esi"
#define OTHER_REGISTER "ecx"
#ifdef __x86_64__
#undef SAVED_REGISTER
#define SAVED_REGISTER "r12"
#define STACK_POINTER "rsp"
#else
#define STACK_POINTER "esp"
#endif
#define RETURN_42 "movl $42, %eax\n\tret"
#elif defined __aarch64__
#define ADD(sum, term) "add %w" sum ", %w" sum ", %w" term
#define ADD_CONSTANT ADD
#define LOAD(to, from) "ldr %w" to ", %" from
#define STORE(to, from) "str %w" from ", %" to
#define JUMP_IF_ZERO(value, label) "cbz %w" value ", " label
#define SAVED_REGISTER "x19"
#define OTHER_REGISTER "x3"
#define STACK_POINTER "sp"
#define RETURN_42 "ldr w0, =42\n\tret"
#elif defined __arm__
#define ADD(sum, term) "add %" sum ", %" sum ", %" term
#define ADD_CONSTANT ADD
#define LOAD(to, from) "ldr %" to ", %" from
#define STORE(to, from) "str %" from ", %" to
#define JUMP_IF_ZERO(value, label) "cmp %" value ", #0\n\tbeq " label
#define SAVED_REGISTER "r4"
#define OTHER_REGISTER "r3"
#define STACK_POINTER "sp"
#define RETURN_42 "ldr r0, =42\n\tbx lr"
#elif defined __mips__
#define ADD(sum, term) "addu %" sum ", %" sum ", %" term
#define ADD_CONSTANT ADD
#define LOAD(to, from) "lw %" to ", %" from
#define STORE(to, from) "sw %" from ", %" to
#define JUMP_IF_ZERO(value, label) "beqz %" value ", " label
#define SAVED_REGISTER "$16"
#define OTHER_REGISTER "$7"
#define STACK_POINTER "$sp"
#define RETURN_42 "li $2, 42\n\tjr $31"
#else
#define ADD(sum, term) "add %" sum ", %" sum ", %" term
#define ADD_CONSTANT(sum, term) "addic %" sum ", %" sum ", %" term
#define LOAD(to, from) "lwz%U" from "%X" from " %" to ", %" from
#define STORE(to, from) "stw%U" to "%X" to " %" from ", %" to
#define JUMP_IF_ZERO(value, label) "cmpwi %" value ", 0\n\tbeq " label
#define SAVED_REGISTER "r29"
#define OTHER_REGISTER "r6"
#define STACK_POINTER "r1"
#define RETURN_42 "li 3, 42\n\tblr"
#endif
