add_subdirectory(chrome)
