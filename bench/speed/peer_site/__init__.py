"""A RapidSMS site that echoes. It runs in the peer's own environment, never in ours."""
