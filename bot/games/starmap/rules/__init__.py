"""The rules. They change the state and return what happened; the wording is in `views`."""
