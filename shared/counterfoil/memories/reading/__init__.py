"""Lists, histories and exports, and the shapes in which a memory is shown."""
