wits_needs(nanoflann tbb toml)
