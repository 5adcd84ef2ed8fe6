import core.aliases  # noqa: F401
