"""eXtreme Gammon's .xg matches and .xgp positions."""
