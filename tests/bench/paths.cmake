wits_needs(boost_graph)
