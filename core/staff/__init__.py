"""What every page of the admin is built from: lists and pages to read, and logged actions."""
