// Each header of the C library that gcc takes compiles, with its inline functions and fortified wrappers.
// TARGETS: all
// RUN: source "$(dirname %s)/inputs/library_headers.sh"
// CHECK: {{^[1-9]\d\d}} headers compile
