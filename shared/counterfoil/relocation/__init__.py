"""Moving a whole workspace from one home to another."""
