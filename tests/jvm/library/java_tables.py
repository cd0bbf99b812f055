"""Tables of Java statements and their results, run in one MIDlet."""

from midp import Emulator, Log

_MAIN = """
public class Main extends App {{
    static String log;
    {methods}
    protected void startApp() {{
        for (int i = 0; i < {count}; i++) {{
            log = "";
            try {{ say("" + run(i)); }} catch (Throwable t) {{ say(t.getClass().getName()); }}
            nap(40);
        }}
        say("ended");
    }}
    Object run(int i) throws Exception {{ switch (i) {{ {cases} }} return null; }}
}}
"""


def source(rows, classes=""):
    """A row is statements that return a value, that value, and if it differs that of engine 1."""
    methods = (f"Object t{n}() throws Exception {{ {row[0]} }}" for n, row in enumerate(rows))
    cases = (f"case {n}: return t{n}();" for n in range(len(rows)))
    return classes + _MAIN.format(methods="\n".join(methods), cases="".join(cases), count=len(rows))


def check(jar, rows, engine, frames_each=10, screen="8x8"):
    """Run the rows, with a save and a load at every frame. An exception gives its simple name."""
    emulator = Emulator(jar, screen=screen, input=Log.parse(f"engine: {engine}"))
    while "ended" not in emulator.console and emulator.frame < frames_each * len(rows):
        emulator.step()
        emulator.load_state(emulator.save_state())
    assert not emulator.errors
    wrong = []
    for row, line in zip(rows, emulator.console[:-1], strict=True):
        result = line.rpartition(".")[2] if line.startswith(("java.", "javax.")) else line
        if result != row[-1 if engine == 1 else 1]:
            wrong.append(f"{row[0]} gave {line!r}")
    assert not wrong, "\n".join(wrong)
