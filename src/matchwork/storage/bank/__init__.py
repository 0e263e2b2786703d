"""The puzzle bank. All SQL is here."""

from matchwork.storage.bank.bank import Bank, ImportReport, starter_entries
from matchwork.storage.bank.database import BankError
from matchwork.storage.bank.entry import Entry

__all__ = ["Bank", "BankError", "Entry", "ImportReport", "starter_entries"]
