wits_needs(threads)
wits_optimise()
