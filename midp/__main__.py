"""The `midp` program."""

from midp.util import interrupts


def main() -> None:
    interrupts.listen()  # before the slow imports, where Ctrl-C would give a traceback
    from midp import cli

    cli.main()


if __name__ == "__main__":
    main()
