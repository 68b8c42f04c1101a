add_folder_library(bot report github PkgConfig::git2 PkgConfig::yaml)

add_executable(benchbot main.c)
target_link_libraries(benchbot PRIVATE bot)
set_target_properties(benchbot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
