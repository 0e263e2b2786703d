"""The game in the browser: a JSON API and a static page."""
