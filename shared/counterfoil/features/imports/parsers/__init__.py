"""Turn a file's bytes into text to remember. Start at `reader.read_document`."""
