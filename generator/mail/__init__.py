"""E-mail in and out: reading a message, finding what it could mean, and the GM's mailbox."""
