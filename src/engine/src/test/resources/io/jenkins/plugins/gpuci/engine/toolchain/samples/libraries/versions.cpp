#include <cudnn.h>
#include <nccl.h>

#include <iostream>

int main() {
    int nccl = 0;
    ncclGetVersion(&nccl);
    std::cout << "cuDNN " << cudnnGetVersion() / 10000 << (cudnnGetVersion() == CUDNN_VERSION ? " as its header" : "")
              << ", NCCL " << nccl / 10000 << (nccl == NCCL_VERSION_CODE ? " as its header" : "") << "\n";
}
