"""`matchwork site`"""

from pathlib import Path

import click

from matchwork.frontends.cli.commands import Command, pass_console
from matchwork.frontends.cli.console import Console


@click.command(cls=Command)
@click.argument("folder")
@pass_console
def site(console: Console, /, folder: str) -> None:
    from matchwork.frontends.site import building, python
    from matchwork.frontends.site import folder as destination

    destination.check(Path(folder), ["index.html"])  # the usual obstacle, before the long wait
    console.note(console.say("hosting.preparing"))
    destination.write(Path(folder), building.build(python.prepare()))
    console.print(console.say("hosting.written", path=folder))
    console.print(console.say("hosting.try_it", path=folder))
