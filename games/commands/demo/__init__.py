"""`demo`: a narrated game, played through the public API as any client would."""
