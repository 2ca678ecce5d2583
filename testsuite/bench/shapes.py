"""C as generators write it, at any size. Each shape leans on a part of the compiler that could be quadratic."""

from collections.abc import Callable

Shape = Callable[[int], str]

HEAD = "unsigned a[64], b[64]; volatile unsigned v; unsigned g(unsigned); void use(void *);\n"


def _each(template: str, count: int) -> str:
    """The template once for each `$`; `$+` is the next number, and `$?` any of them."""
    numbers = ((i, i + 1, (i * 2654435761 >> 8) % count) for i in range(count))
    lines = (template.replace("$+", str(j)).replace("$?", str(k)).replace("$", str(i)) for i, j, k in numbers)
    return "\n".join(lines) + "\n"


def _body(*parts: str, outside: str = "") -> Shape:
    """One function. A part with a `$` is repeated, and in the others `#` is the size."""

    def fill(part: str, size: int) -> str:
        return _each(part, size) if "$" in part else part.replace("#", str(size)) + "\n"

    def source(size: int) -> str:
        body = "".join(fill(part, size) for part in parts)
        return f"{HEAD}{fill(outside, size)}unsigned work(unsigned x, unsigned *p, int n) {{\n{body}return x;\n}}\n"

    return source


def _call_chain(size: int) -> str:
    links = _each("static unsigned f$+(unsigned x) { if (x & 1) v = $; return f$(x + 1) * 3; }", size)
    return f"{HEAD}static unsigned f0(unsigned x) {{ return x; }}\n{links}void *root = f{size};\n"


def _call_cycle(size: int) -> str:
    declarations = _each("static unsigned f$(unsigned);", size + 1)
    links = _each("static unsigned f$(unsigned x) { return v ? f$+(x) + f$?(x) : x; }", size)
    return f"{HEAD}{declarations}{links}static unsigned f{size}(unsigned x) {{ return f0(x); }}\nvoid *root = f0;\n"


def _parameters(size: int) -> str:
    callee = f"unsigned wide({_each('unsigned p$,', size)} int last) {{ return {_each('p$ +', size)} last; }}\n"
    return f"{callee}unsigned work(int x) {{ return wide({_each('x + $,', size)} 0); }}\n"


def _nested_loops(size: int) -> str:
    nest = _each("for (int i$ = 0; i$ < n; ++i$) { x += p[i$];", size // 8) + "}" * (size // 8)
    return _body(nest)(size)


SHAPES: dict[str, Shape] = {
    "loops": _body("for (int i = 0; i < n; i++) x += p[i] * $;"),
    "short-loops": _body("for (int i = 0; i < 4; i++) a[i] += x ^ $;"),
    "long-loops": _body("for (int i = 0; i < 64; i++) a[i] += b[i] + $;"),
    "loops-in-a-loop": _body("while (v) {", "for (int i = 0; i < n; i++) x += p[i] * $;", "}"),
    "nested-loops": _nested_loops,
    "loop-of-addresses": _body("for (int i = 0; i < n; i++) {", "x += p[i * $+ + $] + n * $+;", "}"),
    "loop-of-counters": _body("int c$ = $;", "for (int i = 0; i < n; i++) {", "x += p[c$]; c$ += $+;", "}"),
    "loop-of-exits": _body(
        "for (int i = 0; i < n; i++) {", "if (p[i] == x + $) break; x ^= a[i]; if (v) continue;", "}"
    ),
    "early-returns": _body("if (p[$] == x) return g($);"),
    "cleanups": _body("if (g($)) goto out$;", "out$: v = $;"),
    "calls": _body("x = g(x + $) + n;"),
    "live-across-calls": _body("unsigned l$ = g($);", "x = x * 33 + l$;"),
    "live-across-branches": _body("unsigned l$ = v;", "if (v) x = g(x); x += l$;"),
    "assigned-in-branches": _body("unsigned l$ = 0;", "if (v) l$ = g($);", "x = x * 33 + l$;"),
    "assigned-in-cases": _body("unsigned l$ = 0;", "switch (x) {", "case $: l$ = g($); break;", "}", "v = l$;"),
    "conjunction": _body("if (", "p[$] != x &&", "v) x++;"),
    "comparisons": _body("x = x == 1", "|| x == $ * 3", ";"),
    "flags": _body("int failed = 0;", "if (!failed) failed = p[$] > x ? 1 : 0; if (failed) v = $;"),
    "selects": _body("x = x > p[$] ? x - $ : x + n;"),
    "switches": _body(
        "switch (x & 7) { case 0: x = $?; break; case 1: x = 9; break; case 2: x = $; break; "
        "case 3: x = 4; break; default: x = 2; } x += v;"
    ),
    "switch-of-constants": _body("switch (x) {", "case $: return $?;", "}"),
    "fall-through": _body("switch (x) {", "case $: x += p[$];", "}"),
    "state-machine": _body(
        "for (int state = 0;;) switch (state) {",
        "case $: if (*p++ > x) state = $?; else state = $+; x++; break;",
        "default: return x; }",
    ),
    "computed-gotos": _body(
        "static void *to[] = {", "&&l$,", "}; goto *to[x];", "l$: x += $; if (!v) return x; goto *to[*p++];"
    ),
    "stores": _body("p[$] = x + $; a[$ % 64] = p[$?];"),
    "bytes": _body("((char *)p)[$] = x >> $ % 4 * 8;"),
    "slots": _body("{ unsigned s[4] = {x, $}; use(s); x += s[2]; }"),
    "live-slots": _body("unsigned s$[2]; use(s$);"),
    "large-local": _body("unsigned s[#];", "s[$] = v;", "x += s[$];"),
    "struct-copies": _body("struct { unsigned f, g, h; } s = {x}, t;", "t = s; t.g += $; s = t; v = s.g;"),
    "variable-arrays": _body("{ unsigned s[n + $]; use(s); }"),
    "floats": _body("double d = x; long long w = n;", "d = d * $.5 + p[$]; w = w * 3 + (w >> x);", "x = d + w;"),
    "globals": _body("x += e$; e$? = x;", outside="unsigned e$;"),
    "strings": _body('use("text $");'),
    "assembly": _body('__asm__ volatile("" : "+r"(x) : "r"(n + $));'),
    "inlined-calls": _body(
        "x = f(x, $);", outside="static inline unsigned f(unsigned x, int k) { unsigned t = x + k; return v ? t : x; }"
    ),
    "called-once": _body("x = f$(x);", outside="static unsigned f$(unsigned x) { while (v) x = g(x + $); return x; }"),
    "call-chain": _call_chain,
    "call-cycle": _call_cycle,
    "parameters": _parameters,
    "types": _body(
        "{ struct s$ s; s.next = 0; use(&s); }", outside="typedef struct s$ { struct s$+ *next; enum { k$ } e; } t$;"
    ),
}
