"""`matchwork serve`, `matchwork site` and `matchwork desktop`"""

import io
import threading
from pathlib import Path

import click

from matchwork.core.errors import MatchworkError
from matchwork.core.options import require_whole
from matchwork.frontends.cli.commands import command
from matchwork.frontends.cli.console import Console

_PORT = 8642


@command
@click.option("--port", type=int, default=_PORT, metavar="P", help="port")
@click.option("--no-browser", is_flag=True, help="no_browser")
@click.option("--lan", is_flag=True, help="lan")
def serve(console: Console, /, port: int, no_browser: bool, lan: bool) -> None:
    import webbrowser

    from matchwork.frontends.server import published, server

    require_whole("--port", port, 0, 65535)
    published.published_site()  # refuses a bad address now, not in the page
    with server.listen(port, lan) as listener:
        port = listener.getsockname()[1]
        url = f"http://127.0.0.1:{port}/"
        console.print(console.say("web.serving", url=url))
        if lan:
            invite(console, [f"http://{address}:{port}/" for address in server.lan_addresses()])
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.run(listener, lan)


def invite(console: Console, urls: list[str]) -> None:
    import segno

    if not urls:
        console.note(console.say("web.no_network"))
        return
    console.print(console.say("web.lan", url=console.say.listing(urls)))
    code = io.StringIO()
    segno.make_qr(urls[0]).terminal(code, compact=console.screen.unicode)
    console.print(*code.getvalue().splitlines())


@command
def desktop(console: Console, /) -> None:
    try:
        import tkinter
    except ImportError as error:
        raise MatchworkError("window.no_tk") from error
    from matchwork.frontends.desktop import open_window

    try:
        window = open_window(console.lang)
    except tkinter.TclError as error:
        raise MatchworkError("window.no_display") from error
    window.run()


@command
@click.argument("folder")
def site(console: Console, /, folder: str) -> None:
    from matchwork.frontends.site import building, compiling
    from matchwork.frontends.site import folder as destination

    destination.check(Path(folder), ["index.html"])  # the usual obstacle, before the long wait
    console.note(console.say("hosting.preparing"))
    destination.write(Path(folder), building.build(compiling.prepare()))
    console.print(console.say("hosting.written", path=folder))
    console.print(console.say("hosting.try_it", path=folder))
