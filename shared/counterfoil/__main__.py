"""Run the command as `python -m counterfoil`."""

from counterfoil.entrypoints.cli.main import main

main()
