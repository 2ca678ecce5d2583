	.macro pair first, second=9
	.byte \first, \second
	.endm
	INCLUDED = 3
