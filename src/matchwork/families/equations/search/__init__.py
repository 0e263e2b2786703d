"""The search for true equations. docs/architecture.md explains the method."""
