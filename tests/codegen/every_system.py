"""Compare the Java and the C of all 8,448 fixed-point systems with midp. It takes some minutes.

python -m tests.codegen.every_system
"""

import sys
import tempfile
from pathlib import Path

import midp
from tests.codegen import ports

BATCH = 96


def main():
    formats = [f"q{m}.{n}" for m in range(1, 33) for n in range(33 - m)]
    names = [name for base in formats for name in ports.with_every_option(base)]
    compared = 0
    for start in range(0, len(names), BATCH):
        systems = [midp.number_system(name) for name in names[start : start + BATCH]]
        cases = ports.cases_for(systems, 100)
        wanted = ports.expected(systems, cases)
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            ports.compile_classes(systems, folder)
            in_c = ports.run_c(systems, cases, folder, ports.CHECKED_GCC)
            for got in (in_c, ports.run_java(cases, folder)):
                if different := ports.differences(systems, cases, wanted, got):
                    sys.exit("\n".join(different))
        compared += wanted.size
    print(f"{len(names):,} systems agree, on {compared:,} results in each language")


if __name__ == "__main__":
    main()
