; LLVM's optimizer leaves out the alignment of a variable that it makes, and relies on the one that LLVM prefers.
; RUN: prismcc -emit-ir %s -o -
; CHECK: symbol @large {{.*}}align{{\w*}}=16
; CHECK: symbol @stated {{.*}}align{{\w*}}=2

@large = global [76 x i8] undef
@stated = global [76 x i8] undef, align 2
