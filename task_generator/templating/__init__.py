"""Read a user's template, and fill in its placeholders."""
