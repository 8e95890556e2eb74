add_subdirectory(Bubble)
add_subdirectory(Detensorize)
add_subdirectory(Hoist)
add_subdirectory(Morph)
