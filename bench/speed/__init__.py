"""What `make bench` measures. `docs/speed.md` gives the method and the figures."""
