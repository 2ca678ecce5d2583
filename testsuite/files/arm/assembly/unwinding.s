// The unwind directives, and attributes.
// TARGETS: arm
// RUN: source $(dirname %s)/inputs/compare.sh; same_as_gnu %s
// CHECK: {{\d\d+}} lines agree
	.syntax unified
	.cpu cortex-a9
	.fpu neon-fp16
	.eabi_attribute Tag_ABI_align_preserved, 1
	.eabi_attribute 28, 1
	.eabi_attribute Tag_conformance, "2.09"
	.macro function name, steps:vararg
	.type \name, %function
\name:	.fnstart
	\steps
	bx lr
	.endm
	function leaf
	.fnend
	function opaque, .cantunwind
	.fnend
	function small, .save {r4, lr}
	.pad #16
	.fnend
	function framed, .save {r0, r1, r4, r7, lr}
	.pad #8
	.setfp r7, sp, #4
	.pad #16
	.fnend
	function floats, .save {r4-r7}
	.vsave {d8-d9}
	.vsave {d14-d17}
	.save {d8}
	.pad #600
	.fnend
	function odd_sizes, .pad #260
	.unwind_raw 4, 0xb1, 0x01
	.pad #-8
	.personalityindex 2
	.fnend
	function realigned, .movsp ip
	.save {r4, ip, lr}
	.fnend
	.section .text.other, "ax", %progbits
	function with_handlers, .save {r4-r11, lr}
	.personality my_personality
	.handlerdata
	.word 0
	.fnend
