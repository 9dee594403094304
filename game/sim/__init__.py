"""The rules: a pure, fixed-rate step from one state to the next."""
