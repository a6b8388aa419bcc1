"""`python -m companion` is `dos-companion`."""

from companion.cli.main import main

if __name__ == "__main__":
    main()
