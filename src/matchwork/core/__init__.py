"""The words that every family and every front end share. It imports nothing else of ours."""
