"""Equations to make true."""
