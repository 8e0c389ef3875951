"""The local web page and its JSON API. Like the command line, it only parses and presents."""
