#include "matrix.h"

#include <algorithm>

unsigned largest(const Matrix &matrix)
{
    return *std::max_element(matrix.cells.begin(), matrix.cells.end());
}

std::vector<unsigned> column_sums(const Matrix &matrix)
{
    std::vector<unsigned> sums(matrix.size);
    for (std::size_t row = 0; row < matrix.size; row++)
        for (std::size_t column = 0; column < matrix.size; column++)
            sums[column] += matrix.cells[row * matrix.size + column];
    return sums;
}
