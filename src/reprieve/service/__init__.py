"""Everything that Reprieve does, as plain requests in and plain results out.

The library, the command line and the server import nothing below this layer. Each module is an
area of work and loads only what that needs, as start-up is most of the time that a hint takes.
"""
