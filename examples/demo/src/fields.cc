#include "fields.h"

#include <charconv>

std::vector<std::string_view> split(std::string_view line)
{
    std::vector<std::string_view> fields;
    for (size_t comma; (comma = line.find(',')) != line.npos; line.remove_prefix(comma + 1))
        fields.push_back(line.substr(0, comma));
    fields.push_back(line);
    return fields;
}

double sum_numbers(std::string_view line)
{
    double sum = 0;
    for (std::string_view field : split(line)) {
        double number = 0;
        std::from_chars(field.data(), field.data() + field.size(), number);
        sum += number;
    }
    return sum;
}

std::string unquote(std::string_view field)
{
    std::string text;
    for (size_t i = 1; i + 1 < field.size(); i += field[i] == '"' ? 2 : 1)
        text += field[i];
    return text;
}

std::string join(const std::vector<std::string_view> &fields)
{
    std::string line;
    for (std::string_view field : fields)
        line += std::string(field) + ",";
    line.pop_back();
    return line;
}

std::string quote(std::string_view field)
{
    std::string text = "\"";
    for (char c : field)
        text.append(c == '"' ? 2 : 1, c);
    return text + '"';
}

std::string join_numbers(const std::vector<int> &numbers)
{
    std::string line;
    for (int number : numbers)
        line.append(std::to_string(number)).push_back(',');
    line.pop_back();
    return line;
}
