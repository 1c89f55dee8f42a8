wits_needs(nanoflann)
