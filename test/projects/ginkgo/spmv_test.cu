// The product of the sparse matrix [[2, 1], [0, 3]] and the vector [1, 2].
__managed__ int row_starts[] = {0, 2, 3};
__managed__ int columns[] = {0, 1, 1};
__managed__ MATRIX_VALUE values[] = {2, 1, 3};
__managed__ double x[] = {1, 2};
__managed__ double y[] = {0, 0};

__global__ void spmv() {
    int row = threadIdx.x;
    for (int i = row_starts[row]; i < row_starts[row + 1]; i++) y[row] += values[i] * x[columns[i]];
}

int main() {
    spmv<<<1, 2>>>();
    if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) return 2;
    return y[0] == 4 && y[1] == 6 ? 0 : 1;
}
