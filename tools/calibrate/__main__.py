"""Run TastePhone on the bundled phones, and print its scores beside the real handsets'."""

import argparse

from tools.calibrate import Scores, handset_scores, run_tastephone


def main() -> None:
    real = handset_scores()
    parser = argparse.ArgumentParser(prog="python -m tools.calibrate", description=__doc__)
    parser.add_argument("jar", help="tastephone.jar, as listed in tools/corpus/jars.tsv")
    parser.add_argument("--phone", action="append", choices=real, help="by default, all")
    arguments = parser.parse_args()
    print("| Phone |", " | ".join(f"`{name}`" for name in Scores._fields), "|")
    print("|---|" + "--:|" * len(Scores._fields))
    for phone in arguments.phone or real:
        pairs = zip(run_tastephone(arguments.jar, phone), real[phone], strict=True)
        cells = (f"{ours:,.10g} ({theirs:,.10g})" for ours, theirs in pairs)
        print(f"| `{phone}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
