"""Seeded Java programs of arithmetic and control flow, and ones that strain Python's limits."""

import random

EDGES = (0, 1, -1, 2, 3, 7, 31, 32, 100, 255, -128, 65535, 2**30 - 1, 2**30, 2**31 - 1, -(2**31))
VARIABLES = {
    "int": ("a", "b", "c", "si", "o.fi", "ints[{} & 7]", "bytes[{} & 7]", "o.fs", "chars[{} & 7]"),
    "long": ("j", "k", "sj", "o.fj", "longs[{} & 7]"),
    "float": ("f", "o.ff"),
    "double": ("d", "sd"),
}


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.labels = 0

    def choose(self, *choices):
        return self.random.choice(choices)

    def kind(self):
        return self.choose("int", "int", "int", "long", "long", "float", "double")

    def place(self, kind, depth):
        return self.choose(*VARIABLES[kind]).format(
            self.value("int", depth - 1) if depth > 0 else "a"
        )

    def value(self, kind, depth):
        if depth <= 0:
            if self.random.random() < 0.7:
                return self.place(kind, 0)
            number = self.choose(*EDGES)
            suffix = {"int": "", "long": "L", "float": ".25f", "double": ".1"}[kind]
            return f"({number * self.choose(1, 2**32 - 1) if kind == 'long' else number}{suffix})"

        def less(of=kind):
            return self.value(of, depth - self.choose(1, 1, 2))

        whole = kind in ("int", "long")
        return self.choose(
            *[lambda: f"({less()} {self.choose(*'+-*+-*&|^' if whole else '+-*')} {less()})"] * 6,
            lambda: f"({less()} {self.choose(*'/%')} {less()})",
            lambda: (
                f"({less()} {self.choose('<<', '>>', '>>>')} {less('int')})" if whole else less()
            ),
            lambda: f"(({kind}) {less(self.kind())})",
            lambda: f"(({kind}) ({self.choose('byte', 'short', 'char')}) {less('int')})",
            lambda: f"(-{less()})",
            lambda: f"({self.test(depth - 1)} ? ({kind}) {less()} : {less()})",
            lambda: f"({self.place(kind, depth)} {self.choose('+=', '-=', '*=')} {less()})",
            lambda: f"({self.place(kind, depth)}{self.choose('++', '--')})",
            lambda: f"(({kind}) o.pause({less('int')}))",
            lambda: f"(({kind}) ints[{less('int')} % 9])",
        )()

    def test(self, depth):
        if depth > 0 and self.random.random() < 0.4:
            both = f"{self.test(depth - 1)} {self.choose('&&', '||')} {self.test(depth - 1)}"
            return f"{self.choose('', '', '!')}({both})"
        kind, sign = self.kind(), self.choose("<", "<=", ">", ">=", "==", "!=")
        return f"({self.value(kind, depth)} {sign} {self.value(kind, 0)})"

    def block(self, depth, loops):
        count = self.random.randint(1, 3)
        return "{\n" + "\n".join(self.statement(depth - 1, loops) for _ in range(count)) + "\n}"

    def statement(self, depth, loops):
        kind = self.kind()
        if depth <= 0 or self.random.random() < 0.25:
            if self.random.random() < 0.3:
                exits = [f"{word} l{n}" for n in loops for word in ("break", "continue") * 2]
                return (
                    f"if ({self.test(1)}) {self.choose(*exits, 'return a', 'throw new Error()')};"
                )
            place = self.place(kind, 2)
            sign = "=" if place in "abcjkfd" else "^=" if kind in ("int", "long") else "+="
            return f"{place} {sign} {self.value(kind, 3)}; mix = mix * 31 + a + j;"
        self.labels += 1
        n = self.labels

        def inner():
            return self.block(depth, loops)

        def body():
            return self.block(depth, [*loops, n])

        def switch():
            keys = self.random.sample(self.choose(range(-3, 8), range(-8, 900, 4)), 6)
            heads = [*(f"case {key}:" for key in keys), "default:"]
            self.random.shuffle(heads)
            arms = (f"{head} {self.block(1, loops)} {self.choose('break;', '')}" for head in heads)
            return f"switch ({self.value('int', 1)} % 9) {{ {' '.join(arms)} }}"

        caught = self.choose("ArithmeticException", "RuntimeException", "Throwable")
        return self.choose(
            lambda: f"if ({self.test(2)}) {inner()}",
            lambda: f"if ({self.test(2)}) {inner()} else {inner()}",
            lambda: f"l{n}: for (int i{n} = 0; i{n} < 3; i{n}++) {body()}",
            lambda: f"int i{n} = 0; l{n}: do {body()} while (++i{n} < 3 && {self.test(1)});",
            lambda: (
                f"int i{n} = 0; l{n}: while (i{n}++ < 2 || i{n} < 4 && {self.test(1)}) {body()}"
            ),
            lambda: f"try {inner()} catch ({caught} e{n}) {inner()}",
            lambda: f"try {inner()} catch (Throwable e{n}) {{ threw(e{n}); }}",
            lambda: f"try {inner()} finally {self.block(1, loops)}",
            lambda: f"synchronized (o) {inner()}",
            switch,
        )()


def generated(name, seed, methods=6):
    writer = Writer(seed)
    bodies = "\n".join(
        f"""static int m{n}({name} o, int a, long j, float f, double d) {{
            int b = a * 3, c = -a; long k = j << 20;
            try {writer.block(5, [])} finally {{ mix += b ^ c ^ k ^ Float.floatToIntBits(f); }}
            return a + (int) d;
        }}"""
        for n in range(methods)
    )
    calls = "\n".join(
        f"""try {{ p(m{n}(o, n * n * n * 99991 - 3, si - n, n / 3f, sj)); }}
            catch (Throwable e) {{ threw(e); }}
            p(mix + " " + si + " " + sj + " " + o.fi + " " + o.fj + " " + o.fs + " " + ints[n & 7]
                + " " + bytes[n & 7] + " " + (int) chars[n & 7] + " " + longs[n & 7]);
            bits(o.ff); bits(sd); o.ff = n; sd = -n;"""
        for n in range(methods)
    )
    return f"""public class {name} extends Out {{
        static int si = 5; static long sj = -9, mix; static double sd;
        int fi = 11; long fj = 1L << 40; short fs = 3; float ff;
        static int[] ints = {{1, -2, 3, 1 << 30, 5, -6, 7, 8}};
        static long[] longs = {{1, -2, 3, 1L << 62, 5, -6, 7, 8}};
        static byte[] bytes = {{9, -8, 7, 6, 5, 4, 3, 2}};
        static char[] chars = "abcdefgh".toCharArray();
        int pause(int n) {{ Thread.yield(); si += 3; return n + fi++; }}
        {bodies}
        public static void main() {{
            {name} o = new {name}();
            for (int n = 0; n < 5; n++) {{ {calls} }}
        }}
    }}"""


def straining(name):
    """Deeper and longer than Python compiles: loops, ifs, one sum, a switch and a 52 KB method."""
    loops = "".join(f"for (int i{n} = 0; i{n} < {1 + (n % 9 == 0)}; i{n}++) " for n in range(30))
    tries = "try { n++; " * 30 + "n /= n - 31;" + "} catch (Error e) { n--; }" * 30
    nest = "".join(f"if (n != {n}) {{ s += {n}; " for n in range(150)) + "} else s *= 3; s++;" * 150
    chain = " else ".join(f"if (n == {n}) s = {n * n};" for n in range(300))
    cases = " ".join(f"case {n * 3}: s += {n}; {'break;' * (n % 2)}" for n in range(600))
    long = " ".join(
        f"if ((s & {n % 97}) == 1) s += t[{n % 5}]; s = s * 3 + {n};" for n in range(2150)
    )
    return f"""public class {name} extends Out {{
        static int loops() {{ int s = 0; {loops} s += i0 + i27 + 1; return s; }}
        static int tries(int n) {{ {tries} return n; }}
        static int nest(int n) {{ int s = 0; {nest} return s; }}
        static int chain(int n) {{ int s = -1; {chain} return s; }}
        static int sum(int n) {{ return {" + ".join(f"n * {n}" for n in range(500))}; }}
        static int cases(int n) {{ int s = 0; switch (n) {{ {cases} }} return s; }}
        static int big(int s, int[] t) {{ {long} return s; }}
        public static void main() {{
            p(loops() + " " + tries(5) + " " + big(1, new int[] {{1, 2, 3, 4, 5}}));
            for (int n = 0; n < 400; n += 33)
                p(nest(n) + " " + chain(n) + " " + sum(n << 20) + " " + cases(n));
        }}
    }}"""
