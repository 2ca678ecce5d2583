# At the first calls of `see`, prints each number that the callers' variables show, under a name that every build shares.
python
MOST_STOPS = 40


def show(name, value):
    try:
        kind = value.type.strip_typedefs()
        if kind.code == gdb.TYPE_CODE_STRUCT:
            for field in filter(lambda field: field.name, kind.fields()):
                show(f"{name}.{field.name}", value[field])
        elif kind.code == gdb.TYPE_CODE_ARRAY:
            for index in set(kind.range()):
                show(f"{name}[{index}]", value[index])
        elif kind.code in (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_BOOL, gdb.TYPE_CODE_ENUM):
            print(f"value {name} = {int(value)}")
        elif kind.code == gdb.TYPE_CODE_FLT:
            print(f"value {name} = {float(value)}")
    except gdb.error:
        pass


def show_frame(name, frame):
    frame.select()
    line, block = frame.find_sal().line, frame.block()
    while block:
        for symbol in block:
            if symbol.is_argument or (symbol.is_variable and symbol.line < line):
                show(f"{name}:{line}:{symbol.name}@{symbol.line}", symbol.value(frame))
        block = None if block.function else block.superblock


gdb.Breakpoint("see")
for stop in range(MOST_STOPS):
    gdb.execute("continue", to_string=True)
    if not gdb.selected_inferior().pid:
        break
    frames = [gdb.newest_frame()]
    while frames[-1].name() != "main":
        frames.append(frames[-1].older())
    for depth, frame in enumerate(reversed(frames[1:])):
        show_frame(f"stop {stop}, frame {depth}, {frame.name()}", frame)
end
