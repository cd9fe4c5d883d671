"""The energy allocation form."""
