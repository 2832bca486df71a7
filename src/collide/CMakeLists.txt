# Each part includes only the parts before it.
add_subdirectory(mask)
add_subdirectory(shape)
add_subdirectory(slide)
add_subdirectory(walk)
add_subdirectory(broad)
