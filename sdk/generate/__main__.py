"""Write the generated files."""

from sdk.generate.files import generated_files

for path, text in generated_files().items():
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
