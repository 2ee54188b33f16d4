"""The computer's search. It knows games only through the `Game` protocol."""
