#!/usr/bin/env python
"""The same command as the installed `take6`."""

from take6_project.cli import main

if __name__ == "__main__":
    main()
