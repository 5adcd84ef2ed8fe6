"""Mail that comes in. The pipe, the IMAP mailbox and the webhook all end in `reader.receive`."""
