"""Any program written against the first release must keep working. These tests hold that.

The files in data/ were written once, from that release, and are never regenerated. When a test
here fails, change the code. A later release adds files of its own.

Additions pass: new names, optional parameters, flags, keys, routes and messages. Removing,
renaming or reordering fails, and so do a changed default or type and a newly required input.

These tests import only what is public, so they also run against the release's own source.
"""
