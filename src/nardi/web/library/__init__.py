"""A person's matches, their analyses, and the errors that come back as practice."""
