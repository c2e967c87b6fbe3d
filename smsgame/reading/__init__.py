"""Text to `Intent`. Pure, and with `writing`, the only code that knows English."""
