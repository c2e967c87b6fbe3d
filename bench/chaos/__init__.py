"""Many games at once, while servers are killed and Twilio fails. The phones judge the result."""
