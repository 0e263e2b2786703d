"""The puzzle bank. All SQL is here."""

from matchwork.bank.bank import Bank, ImportReport, starter_entries
from matchwork.bank.database import BankError
from matchwork.bank.entry import Entry

__all__ = ["Bank", "BankError", "Entry", "ImportReport", "starter_entries"]
