# At each call of `see`, evaluates the claims in the comment on the caller's line, and on the lines of its callers.
python
import linecache


def judge(frame):
    place = frame.find_sal()
    comment = linecache.getline(place.symtab.fullname(), place.line).partition("// ")[2]
    frame.select()
    for claim in filter(None, map(str.strip, comment.split(";"))):
        try:
            verdict = "true" if gdb.parse_and_eval(claim) else "false"
        except gdb.error as error:
            verdict = "unknown" if "optimized out" in str(error) or "entry" in str(error) else f"false: {error}"
        print(f"{verdict}: line {place.line}: {claim}")


gdb.Breakpoint("see")
gdb.execute("continue")
while gdb.selected_inferior().pid:
    frame = gdb.newest_frame()
    while frame.name() != "main":
        frame = frame.older()
        judge(frame)
    gdb.execute("continue", to_string=True)
end
