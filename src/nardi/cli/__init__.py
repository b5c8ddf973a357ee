"""The `nardi` command. Each module imports heavy things inside its command."""
