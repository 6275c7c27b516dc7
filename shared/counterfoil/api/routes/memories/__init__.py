"""Routes that store, read and delete memories."""
