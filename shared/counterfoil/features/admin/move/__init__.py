"""Moving a whole workspace from one backend to another."""
