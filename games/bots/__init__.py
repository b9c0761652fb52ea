"""The solver, the computer players, and the processes they think in. No Django in here."""
