"""`python -m gdssl_core` is the `gdssl` command."""

from gdssl_core.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
