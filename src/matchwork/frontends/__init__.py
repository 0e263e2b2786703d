"""Gestures and arguments to calls; results to the screen."""
