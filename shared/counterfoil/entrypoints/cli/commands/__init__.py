"""The commands. Each module has a Typer `app`, which `main` finds and adds."""
