"""One module for each stored format after the first. Its `upgrade` rewrites the JSON of the format before it.

They work on plain JSON, and use none of the table's or the chat's classes, which later formats will change.
An item is upgraded each time that it is read, and is stored in the new format when it is next written.
"""
