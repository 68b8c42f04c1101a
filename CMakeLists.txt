cmake_minimum_required(VERSION 3.22)
project(benchbot VERSION 0.1.0 DESCRIPTION "Benchmark verdicts for pull requests" LANGUAGES C)

option(BUILD_TESTING "Build the tests, which need cmocka" ON)
option(BENCHBOT_WERROR "Treat warnings as errors" OFF)
option(BENCHBOT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BENCHBOT_FUZZ "Build the fuzz targets, which need Clang" OFF)
option(BENCHBOT_BUNDLE "Install the program's libraries beside it, as a release does" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE -O2)
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The Action may have to build benchbot in every job. Static libraries need not wait for one another, and with make each
# progress message costs a process.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set_property(GLOBAL PROPERTY RULE_MESSAGES OFF)
set(oldest_glibc 2.35) # on which a release must start: Ubuntu 22.04's

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0>=2.72)
pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl>=7.81)
pkg_check_modules(git2 REQUIRED IMPORTED_TARGET libgit2>=1.1)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(elf REQUIRED IMPORTED_TARGET libelf libdw)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
find_library(CSV_LIBRARY csv REQUIRED)

add_compile_definitions(_GNU_SOURCE BENCHBOT_VERSION="${PROJECT_VERSION}"
    GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72 GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_72)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes
    -Wmissing-prototypes -Wwrite-strings -Wundef -Wvla $<$<BOOL:${BENCHBOT_WERROR}>:-Werror>)
if(BENCHBOT_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
endif()
if(BENCHBOT_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Makes the current folder a library. A file `assets/page.html` in it becomes the string `asset_page_html`,
# which "assets/page_html.h" declares.
function(add_folder_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
    list(FILTER assets INCLUDE REGEX "(^|/)assets/")
    foreach(asset IN LISTS assets)
        cmake_path(GET asset FILENAME file_name)
        string(MAKE_C_IDENTIFIER ${file_name} symbol)
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/assets/${symbol}.h CONTENT "extern const char asset_${symbol}[];\n")
        set(generated ${PROJECT_BINARY_DIR}/assets/${symbol}.c)
        add_custom_command(OUTPUT ${generated} DEPENDS ${asset} ${PROJECT_SOURCE_DIR}/scripts/embed.cmake VERBATIM
            COMMAND ${CMAKE_COMMAND} -DINPUT=${CMAKE_CURRENT_SOURCE_DIR}/${asset} -DOUTPUT=${generated}
                    -DSYMBOL=asset_${symbol} -P ${PROJECT_SOURCE_DIR}/scripts/embed.cmake)
        list(APPEND sources ${generated})
    endforeach()
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    target_link_libraries(${name} PUBLIC PkgConfig::glib m ${ARGN})
    # Reading GLib's headers is half of the build. Developers go without, for clang-tidy and to notice a missing include.
    if(NOT BUILD_TESTING)
        target_precompile_headers(${name} PRIVATE <glib.h> <math.h> <string.h> $<$<STREQUAL:${name},bot>:<git2.h$<ANGLE-R>>)
    endif()
endfunction()

add_subdirectory(charts)
add_subdirectory(github)
add_subdirectory(report)
add_subdirectory(bot)

if(BUILD_TESTING)
    enable_testing()
    # cmocka 2 deprecates assertions whose successors cmocka 1.1 lacks.
    add_compile_definitions(CMOCKA_DISABLE_DEPRECATION_WARNINGS)
    add_subdirectory(tests)
endif()

install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_FILE_NAME benchbot-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The benchbot maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS git)
if(BENCHBOT_BUNDLE)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ca-certificates, libc6 (>= ${oldest_glibc})")
else()
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Measures a change against its baseline, and reports what became slower or faster.")
include(CPack)
