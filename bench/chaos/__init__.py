"""Many games at once, while servers are killed and the carrier fails. The phones judge the result.

`storm` runs it. `games` and `floods` play, and `network` carries their texts to a `carrier`. A text
that comes back goes through `decoder` and `meaning` to its phone's `witness`, which finds `faults`.
"""
