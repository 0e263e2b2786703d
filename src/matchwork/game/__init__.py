"""The game, for the page and the window alike: one session, and what it shows."""
