"""The work of `counterfoil import`: find the sources, tell exports from documents, send them, and report."""
