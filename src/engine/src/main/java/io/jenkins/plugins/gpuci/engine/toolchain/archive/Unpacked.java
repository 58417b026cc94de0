package io.jenkins.plugins.gpuci.engine.toolchain.archive;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The contents of an archive. Its symbolic links exist only in this list, so nothing can be written through one.
 *
 * @param files every regular file, relative to the folder and with forward slashes
 * @param links the target of each link, both relative to the folder
 */
public record Unpacked(Path folder, List<String> files, Map<String, String> links, long bytes) {}
