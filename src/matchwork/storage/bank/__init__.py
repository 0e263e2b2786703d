"""The puzzle bank. All SQL is here."""

from matchwork.storage.bank.bank import Bank, Page, has_task
from matchwork.storage.bank.database import BankError
from matchwork.storage.bank.entry import Entry
from matchwork.storage.bank.importing import ImportReport

__all__ = ["Bank", "BankError", "Entry", "ImportReport", "Page", "has_task"]
