"""Reading and writing a table, and the lists, exports and audits of stored games."""
