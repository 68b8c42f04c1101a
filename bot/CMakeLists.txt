add_folder_library(bot report github PkgConfig::git2 PkgConfig::yaml PkgConfig::elf PkgConfig::zlib)

add_executable(benchbot main.c)
target_link_libraries(benchbot PRIVATE bot)
set_target_properties(benchbot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(write-reference reference/main.c)
target_link_libraries(write-reference PRIVATE bot)
set(man_page ${PROJECT_BINARY_DIR}/benchbot.1)
set(schema ${PROJECT_BINARY_DIR}/benchbot.schema.json)
add_custom_command(OUTPUT ${man_page} ${schema} COMMAND write-reference ${man_page} ${schema} DEPENDS write-reference)
add_custom_target(reference ALL DEPENDS ${man_page} ${schema})

install(TARGETS benchbot)
if(BENCHBOT_BUNDLE)
    # Unlike RUNPATH, RPATH also finds the libraries' own libraries, and wins over a job's LD_LIBRARY_PATH. Unlike that
    # variable, it does not reach the suites.
    set_target_properties(benchbot PROPERTIES INSTALL_RPATH $ORIGIN/../lib/benchbot)
    target_link_options(benchbot PRIVATE LINKER:--disable-new-dtags)
    install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"${PROJECT_SOURCE_DIR}/scripts/release/bundle-libraries\"
        \"$<TARGET_FILE:benchbot>\" \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\" ${oldest_glibc})")
endif()
install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${schema} DESTINATION ${CMAKE_INSTALL_DATADIR}/benchbot)
