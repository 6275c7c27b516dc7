"""`counterfoil import`: finding what to import, telling exports from documents, sending, and reporting."""
