"""Accounts: signing up, in and out, passwords, email addresses and API tokens."""
