// What a processor lacks is named, and what an instruction cannot encode is refused.
// TARGETS: arm
// RUN: ! prismcc -c %s -o refused.o
	.syntax unified
	ldrd r1, r2, [r0]            // CHECK: error: 'ldrd' cannot take these operands together
	strd r0, r2, [r0]            // CHECK: error: 'strd' cannot take these operands together
	mov r0, #0x12345             // CHECK: error: {{.*}} out of range
	ubfx r0, r1, #30, #4         // CHECK: error: the field runs past the end
	strex r0, r0, [r1]           // CHECK: error: the status register must differ
	sdiv r0, r1, r2              // CHECK: error: 'sdiv' needs hardware division
	vadd.f64 d16, d0, d0         // CHECK: error: d16 to d31 need
	vadd.i32 q0, q0, q0          // CHECK: error: 'vadd.i32' needs NEON
	.thumb
	addeq r0, r1, r2             // CHECK: error: a conditional Thumb instruction needs an 'it' block
	it eq; addne r0, r1, r2      // CHECK: error: the 'it' block gives this instruction the condition 'eq'
	itt eq; bxeq lr; nopeq       // CHECK: error: a branch must be the last
	adds.n r8, r8, #1            // CHECK: error:
	and sp, r0, #8               // CHECK: error: sp is not allowed here
	.cpu cortex-m4
	.fpu fpv4-sp-d16
	vadd.f64 d0, d1, d2          // CHECK: error: 'vadd.f64' needs a double-precision
	.cpu cortex-m3
	qadd r0, r1, r2              // CHECK: error: 'qadd' needs the DSP extension
	.cpu cortex-m0
	ldrex r0, [r1]               // CHECK: error: 'ldrex' needs exclusive access
	ldr r0, [r1, #128]           // CHECK: error: {{.*}} needs Thumb-2
	.arm                         // CHECK: error: this processor has only the Thumb state
	.cpu cortex-m99              // CHECK: error: unknown CPU 'cortex-m99'
	.pad #8                      // CHECK: error: '.pad' needs a '.fnstart'
	.fnstart
	.pad #-0x40000000
	.fnend                       // CHECK: error: unwinding cannot lower the stack pointer so far
