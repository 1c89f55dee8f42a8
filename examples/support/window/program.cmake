wits_needs(support_examples imgui sdl2 opengl)
