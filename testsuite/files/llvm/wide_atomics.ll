; An atomic object that is too wide for the machine, or misaligned, is left to libatomic.
; TARGETS: x86_64 i686 mips
; RUN: prismcc -O2 %s -latomic && %run ./a.out

@wide = global i256 -1, align 32
@bytes = global [8 x i8] zeroinitializer, align 8

define i32 @main() {
  %old = atomicrmw add ptr @wide, i256 3 seq_cst, align 32
  %pair = cmpxchg ptr @wide, i256 2, i256 %old seq_cst seq_cst, align 32
  %exchanged = extractvalue { i256, i1 } %pair, 1
  %now = load atomic i256, ptr @wide acquire, align 32
  %is_back = icmp eq i256 %now, -1

  %odd = getelementptr i8, ptr @bytes, i32 1
  store atomic i32 12, ptr %odd release, align 1
  atomicrmw nand ptr %odd, i32 10 monotonic, align 1
  %word = load i32, ptr %odd, align 1
  %is_inverted = icmp eq i32 %word, -9

  %both = and i1 %exchanged, %is_back
  %all = and i1 %both, %is_inverted
  %status = select i1 %all, i32 0, i32 1
  ret i32 %status
}
