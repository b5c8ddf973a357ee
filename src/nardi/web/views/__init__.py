"""The JSON that the pages draw from. They know no rules, so it spells everything out."""
