wits_optimise()
