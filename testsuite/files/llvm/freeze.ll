; A frozen value is some number, also where the sum that it came from broke its promise. None is above the largest.
; RUN: prismcc -O2 %s -o program && ./program
@largest = global i32 2147483647

define internal i32 @frozen(i32 %value) {
  %frozen = freeze i32 %value
  ret i32 %frozen
}

define i32 @main() {
  %x = load volatile i32, ptr @largest
  %sum = add nsw i32 %x, 1
  %frozen = call i32 @frozen(i32 %sum)
  %is_above = icmp sgt i32 %frozen, %x
  %status = zext i1 %is_above to i32
  ret i32 %status
}
