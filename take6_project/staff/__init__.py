"""The admin site: its front page, its sign-in, and what spans the apps."""
