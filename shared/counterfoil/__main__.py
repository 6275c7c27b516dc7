from counterfoil.entrypoints.cli.main import main

main()
