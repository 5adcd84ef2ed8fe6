"""The web server behind `take6 serve`."""
