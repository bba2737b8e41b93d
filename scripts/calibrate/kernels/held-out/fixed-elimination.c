/* Gaussian elimination on 16.16 numbers, with products in 64 bits. */
#include "../support.h"

#define SIZE 28
static int32_t matrix[SIZE][SIZE];

EXPORT(run) int run(void) {
  scatter(matrix, sizeof matrix);
  for (int row = 0; row < SIZE; row++) {
    for (int column = 0; column < SIZE; column++) matrix[row][column] = row == column ? 64 << 16 : matrix[row][column] >> 15;
  }
  for (int pivot = 0; pivot < SIZE; pivot++) {
    for (int row = 0; row < SIZE; row++) {
      if (row == pivot) continue;
      int32_t factor = matrix[row][pivot] * 256 / (matrix[pivot][pivot] >> 8);
      for (int column = pivot; column < SIZE; column++) matrix[row][column] -= (int64_t)factor * matrix[pivot][column] >> 16;
    }
  }
  return matrix[SIZE - 1][SIZE - 1];
}
