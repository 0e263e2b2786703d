"""What equations and numbers share: the glyphs, and a row of cells that hold them."""
