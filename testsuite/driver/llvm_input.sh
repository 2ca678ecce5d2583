# A file of LLVM's IR chooses the target, and what is unsupported or damaged gets an error with its place.

cat >arm.ll <<'END'
source_filename = "arm.c"
target triple = "armv7-unknown-linux-gnueabihf"
define float @same(float %x) { ret float %x }
END
"$PRISMCC" -c arm.ll
prints 'Machine: +ARM' readelf -h arm.o
prints 'target "arm-linux-gnueabihf"' "$PRISMCC" -x llvm - -emit-ir -o - <arm.ll
refuses 'arm.ll:2:17: .*this file is for armv7' prismcc -c arm.ll
refuses 'arm.ll:2:17: .*this file is for armv7' "$PRISMCC" --target=arm-linux-gnueabi -c arm.ll

# file_is_refused PATTERN LINE...
file_is_refused() {
  printf '%s\n' "${@:2}" >bad.ll
  refuses "bad.ll:$1" prismcc -g -c bad.ll
  [ ! -e bad.o ]
}

# The lines are the body of a function, from line 2 on.
body_is_refused() {
  file_is_refused "$1" 'define void @f(ptr %p, i32 %n) {' "${@:2}" 'ret void' '}'
}

body_is_refused '2:16: .*LLVM 3.6 or older.*load i32, i32\* %p' '%x = load i32* %p'
body_is_refused '2:25: .*LLVM 3.6 or older' '%x = getelementptr i32* %p, i32 1'
body_is_refused '2:1: .*exception handling is not supported' 'invoke void @f() to label %a unwind label %b'
body_is_refused "2:11: .*the type 'half' is not supported" '%x = load half, ptr %p'
body_is_refused "2:14: .*'%y' is not defined" '%x = add i32 %y, 1'
body_is_refused "2:14: .*'%n' has the type 'i32'" '%x = add i64 %n, 1'
body_is_refused '2:1: .*does not dominate' '%x = add i32 %y, 1' '%y = add i32 %n, 1'
body_is_refused "4:19: .*'%b' does not lead to this block" 'br label %b' 'b:' '%x = phi i32 [ 1, %b ]'
body_is_refused '2:1: .*listed twice' 'switch i32 %n, label %b [ i32 1, label %b i32 1, label %b ]' 'b:'
body_is_refused "2:1: .*constraints of 'asm' do not fit" 'call void asm "", "r"()'
body_is_refused '2:.*nesting is deeper' "%x = alloca $(printf '{%.0s' {1..5000})i8$(printf '}%.0s' {1..5000})"
file_is_refused "2:20: .*'@llvm.unheard.of' is not supported" 'declare void @llvm.unheard.of()' \
  'define void @f() { call void @llvm.unheard.of() ret void }'
file_is_refused '2:.*contains itself' '%t = type { %t }' '@x = global %t zeroinitializer'
file_is_refused '4:.*made from itself' '@x = global i32 0, !dbg !1' '!0 = distinct !DICompileUnit()' \
  '!1 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "x", type: !2))' \
  '!2 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !2)'

# Without debug information, the interpreter's faults have their places in the text.
printf '%s\n' 'define i32 @main() {' '  %x = load i32, ptr null' '  ret i32 %x' '}' >null.ll
prints 'null.ll:2:3' bash -c '! "$PRISMCC" --interpret null.ll'
