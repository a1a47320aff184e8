"""minmaxer's engines for Python. `minmaxer.wars` is the game CodeWars, as an environment to train policies on."""
