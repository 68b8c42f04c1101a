#pragma once

#include <vector>

// Square, stored row by row.
struct Matrix {
    std::size_t size;
    std::vector<unsigned> cells;
};

std::vector<unsigned> column_sums(const Matrix &matrix);
unsigned largest(const Matrix &matrix);
