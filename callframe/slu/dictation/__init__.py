"""Words that no grammar can list, such as a caller's name, said whole or letter by letter."""
