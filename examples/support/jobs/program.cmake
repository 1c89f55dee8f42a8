wits_needs(tbb)
