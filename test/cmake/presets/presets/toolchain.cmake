set(TOOL from-the-toolchain-file)
