"""The rules of Good Cop. No clock, I/O, SQL, phone number or wording."""
