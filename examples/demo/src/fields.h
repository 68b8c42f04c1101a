// Reading and writing comma-separated lines.
#pragma once

#include <string>
#include <string_view>
#include <vector>

std::vector<std::string_view> split(std::string_view line);
double sum_numbers(std::string_view line);
std::string unquote(std::string_view field);

std::string join(const std::vector<std::string_view> &fields);
std::string quote(std::string_view field);
std::string join_numbers(const std::vector<int> &numbers);
