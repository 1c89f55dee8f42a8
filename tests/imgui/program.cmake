wits_needs(imgui threads)
