; What is valid in LLVM's IR, though clang seldom writes it. The file names no triple, and so suits every target.
; TARGETS: all
; RUN: for level in -O0 -O2; do prismcc $level %s && %run ./a.out; done; prismcc --interpret %s
; CHECK: 21 -3 12 7 1 250 6
; CHECK-NEXT: 21 -3 12 7 1 250 6
; CHECK-NEXT: 21 -3 12 7 1 250 6

%pair = type { i8, [2 x i32] }

@format = private constant [22 x i8] c"%d %d %d %d %d %d %d\0A\00"
@table = internal global %pair { i8 -3, [2 x i32] [i32 5, i32 12] }
@"a name" = global ptr getelementptr (%pair, ptr @table, i32 0, i32 1, i32 1)

declare i32 @printf(ptr, ...)
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)

; A value is used before its definition, and two phis exchange their values.
define internal i32 @exchange(i32 %rounds) {
  br label %loop
done:
  %tens = mul i32 %a, 10
  %both = add i32 %tens, %b
  ret i32 %both
loop:
  %a = phi i32 [ 1, %0 ], [ %b, %loop ]
  %b = phi i32 [ 2, %0 ], [ %a, %loop ]
  %left = phi i32 [ %rounds, %0 ], [ %next, %loop ]
  %next = sub nsw i32 %left, 1
  %again = icmp ne i32 %left, 0
  br i1 %again, label %loop, label %done
dead:
  %circle = bitcast i32 %circle to i32
  br label %dead
}

define internal %pair @first_class(%pair %old) noinline {
  %new = insertvalue %pair %old, i32 7, 1, 0
  ret %pair %new
}

; Several cases lead to one block, and a phi's value is a constant expression.
define internal i32 @wide_switch(i200 %value) noinline {
entry:
  switch i200 %value, label %other [ i200 -1, label %end
                                     i200 1267650600228229401496703205376, label %end ]
other:
  br label %end
end:
  %place = phi ptr [ getelementptr (i8, ptr @format, i32 1), %entry ],
                   [ getelementptr (i8, ptr @format, i32 1), %entry ], [ @format, %other ]
  %letter = load i8, ptr %place
  %is_d = icmp eq i8 %letter, 100
  %answer = zext i1 %is_d to i32
  ret i32 %answer
}

; With two indirect branches, the blocks are numbered.
define internal i32 @two_jumps(i1 %which) noinline {
  %first = select i1 %which, ptr blockaddress(@two_jumps, %one), ptr blockaddress(@two_jumps, %two)
  indirectbr ptr %first, [label %one, label %two]
one:
  indirectbr ptr blockaddress(@two_jumps, %two), [label %two]
two:
  %byte = phi i8 [ 1, %0 ], [ -6, %one ]
  %answer = zext i8 %byte to i32
  ret i32 %answer
}

; A lifetime is marked through a `select`.
define internal i32 @chosen_slot(i1 %which) noinline {
  %x = alloca i32
  %y = alloca i32
  %chosen = select i1 %which, ptr %x, ptr %y
  call void @llvm.lifetime.start.p0(i64 4, ptr %chosen)
  store i32 6, ptr %chosen
  %answer = load i32, ptr %x
  call void @llvm.lifetime.end.p0(i64 4, ptr %x)
  ret i32 %answer
}

define i32 @main() {
  %exchanged = call i32 @exchange(i32 3)
  %whole = load %pair, ptr @table
  %changed = call %pair @first_class(%pair %whole)
  %byte = extractvalue %pair %changed, 0
  %signed = sext i8 %byte to i32
  %seven = extractvalue %pair %changed, 1, 0
  %last = load ptr, ptr @"a name"
  %twelve = load i32, ptr %last
  %power = shl i200 1, 100
  %found = call i32 @wide_switch(i200 %power)
  %jumped = call i32 @two_jumps(i1 true)
  %six = call i32 @chosen_slot(i1 true)
  call i32 (ptr, ...) @printf(ptr @format, i32 %exchanged, i32 %signed, i32 %twelve, i32 %seven, i32 %found,
                              i32 %jumped, i32 %six)
  ret i32 0
}
