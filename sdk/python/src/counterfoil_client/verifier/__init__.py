"""The receipt verifier. `counterfoil_client.receipts` is its public face.

The server and `counterfoil verify` use it too, so it imports neither httpx nor the generated models.
"""
