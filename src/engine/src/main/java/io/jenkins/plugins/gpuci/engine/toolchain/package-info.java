/**
 * Installs CUDA, ROCm and OpenCL without root. Start at {@link io.jenkins.plugins.gpuci.engine.toolchain.Toolchains}.
 *
 * <p>A request ({@code model}) goes to each {@code source} in turn. The one that has it answers with a plan, whose
 * archives are downloaded ({@code net}), verified and unpacked ({@code archive}) into the {@code store}.
 */
package io.jenkins.plugins.gpuci.engine.toolchain;
