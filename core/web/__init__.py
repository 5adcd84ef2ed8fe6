"""What all pages share: the base template, the stylesheet, the script and form handling."""
