"""What goes into the Lambda layers, built without Docker."""
