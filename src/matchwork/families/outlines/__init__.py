"""Outlines: sticks at any angle that are to face another way, as the fish and the glass do."""
