from counterfoil.cli.main import main

main()
