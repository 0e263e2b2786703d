"""From a picture to the sticks of a figure.

1. A network sights sticks in a crop (`sighting`). `finding` scans the picture at several sizes,
   and looks closely at each bunch of equally long sticks. `bunches` tells those from empty slots.
2. `grids` tries to lay a square or a triangle grid over them.
3. If none fits, `outlines` straightens their angles and closes their joints.

`reader` chooses, and says what is in doubt. Points are complex numbers, with y growing downwards.
"""
