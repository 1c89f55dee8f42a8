wits_needs(recast)
