wits_needs(toml)
