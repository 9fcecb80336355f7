"""The program's start. It imports nothing until Ctrl-C can be caught."""


def main() -> None:
    try:
        from kubectl_ready.cli.main import run_and_exit

        run_and_exit()
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
