"""This folder is the list of the sentences that are chosen from the numbers, a file per page.

Each sentence is tested where it holds and where it does not. A new one belongs here too.
"""
