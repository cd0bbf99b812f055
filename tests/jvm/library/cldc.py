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


def check(jar, rows, engine):
    """Run the rows, with a save and a load at every frame. An exception gives its simple name."""
    emulator = Emulator(jar, screen="8x8", input=Log.parse(f"engine: {engine}"))
    while "ended" not in emulator.console and emulator.frame < 10 * len(rows):
        emulator.step()
        emulator.load_state(emulator.save_state())
    assert not emulator.errors
    for row, line in zip(rows, emulator.console[:-1], strict=True):
        result = line.rpartition(".")[2] if line.startswith("java.") else line
        assert result == row[-1 if engine == 1 else 1], f"{row[0]} gave {line}"
