"""The computer's search. It knows games only through their rules and evaluations."""
