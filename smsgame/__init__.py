"""The server that lets friends play Good Cop by SMS."""
