/* The build systems that `init` asks. */
#pragma once

#include "bot/discover/search.h"

/* Fills the search with the project's benchmarks, or else with what can stand in for them. */
void build_systems_ask(Search *search);

/* Each adds the benchmarks that it builds. */
void find_bazel_suites(Search *search);
void find_cargo_suites(Search *search);
void find_cmake_suites(Search *search);
void find_dotnet_suites(Search *search);
void find_go_suites(Search *search);
void find_jvm_suites(Search *search);
void find_make_suites(Search *search);
void find_meson_suites(Search *search);
void find_node_suites(Search *search);
void find_python_suites(Search *search);
void find_script_suites(Search *search);

/* Each adds the sizes, start-up and tests of the project at the root, if it builds that. */
void find_bazel_stand_ins(Search *search);
void find_cargo_stand_ins(Search *search);
void find_cmake_stand_ins(Search *search);
void find_go_stand_ins(Search *search);
void find_make_stand_ins(Search *search);
void find_meson_stand_ins(Search *search);
void find_node_stand_ins(Search *search);
void find_python_stand_ins(Search *search);
