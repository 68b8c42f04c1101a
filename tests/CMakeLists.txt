pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
find_package(Threads REQUIRED)
# A real Markdown parser, to check that names stay text.
find_library(CMARK_LIBRARY cmark-gfm REQUIRED)
find_library(CMARK_EXTENSIONS_LIBRARY cmark-gfm-extensions REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC
    bot PkgConfig::cmocka Threads::Threads ${CMARK_EXTENSIONS_LIBRARY} ${CMARK_LIBRARY})
target_compile_definitions(test_support PUBLIC
    BENCHBOT_PROGRAM="$<TARGET_FILE:benchbot>" SOURCE_ROOT="${PROJECT_SOURCE_DIR}")

# Each FOLDER/test_NAME.c is the program and the test FOLDER_NAME.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(source IN LISTS test_sources)
    string(REGEX REPLACE "/test_(.*)\\.c$" "_\\1" name ${source})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support)
    add_dependencies(${name} benchbot)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT "G_SLICE=always-malloc;G_DEBUG=fatal-criticals")
endforeach()

# Each fuzz/fuzz_NAME.c is always compiled, so that it cannot rot, and is linked when libFuzzer is asked for.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/fuzz_*.c)
foreach(source IN LISTS fuzz_sources)
    cmake_path(GET source STEM name)
    if(BENCHBOT_FUZZ)
        add_executable(${name} ${source})
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT ${source})
    endif()
    target_link_libraries(${name} PRIVATE bot)
endforeach()
