// What only the front end knows reaches the IR.
// RUN: prismcc -emit-ir %s -o -
