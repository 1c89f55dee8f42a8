wits_needs(threads)
