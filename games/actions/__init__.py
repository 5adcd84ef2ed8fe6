"""The only code that changes a game.

An action opens `with changing(game_id) as table`, alters the table in memory, and leaves the rest
to the end of that block. A function that is given a LockedTable runs inside such a block.
"""
