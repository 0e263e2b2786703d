"""Who is playing, and progress as a file. The page keeps it all, and sends it with the action."""

from base64 import b64decode

from matchwork.core.options import require_choice
from matchwork.core.words import Words
from matchwork.game.players import LONGEST_NAME, PICTURES, Player, Players
from matchwork.service import Caller, Json

_ACTIONS = ("look", "add", "rename", "switch", "remove", "save", "load")


def players(
    caller: Caller, stored: Json, action: str, name: str = "", picture: str = "", file: str = ""
) -> Json:
    """What to store after the action, and the list of players. `file` is in base64."""
    require_choice("action", action, _ACTIONS)
    say, kept, message = caller.say, Players.from_json(stored), ""
    match action:
        case "add":
            kept.add(Player(name, picture))
        case "rename":
            kept.rename(name, picture)
        case "switch":
            kept.switch_to(Player(name, picture))
        case "remove":
            kept.remove(Player(name, picture))
        case "load":
            kept.load(loaded := Players.from_file(b64decode(file)))
            message = say("players.loaded", n=len(loaded.all))
    return {
        "stored": kept.to_json(),
        "players": [player_json(one, say) for one in kept.all],
        "pictures": PICTURES,
        "longestName": LONGEST_NAME,
        "file": kept.to_file() if action == "save" else None,
        "message": message,
    }


def player_json(player: Player, say: Words) -> Json:
    stars = sum(player.session.progress.stars.values())
    return {
        "name": player.name,
        "picture": player.picture,
        "label": player.label(say),
        "stars": stars,
    }
