"""The Bank view."""

from matchwork.core.links import read_id
from matchwork.service import Caller, Json, in_each_language
from matchwork.storage.bank import Bank, describe


def add(caller: Caller, id: str) -> Json:
    with Bank() as bank:
        entry, new = bank.add(read_id(id).puzzle)
    return {"texts": in_each_language(lambda say: describe.added(entry, new, True, say))}
