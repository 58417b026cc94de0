package io.jenkins.plugins.gpuci.engine.cell.cache;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The part of a store that builds fill. ccache and the drivers keep their own folders within a size. */
public record CacheFolder(Path path) {
    /** Names it to a build that may use it. */
    public static final String VARIABLE = "GPU_CI_CACHES";

    public static CacheFolder inStore(Path store) {
        return new CacheFolder(store.resolve("build-caches"));
    }

    public Path objects() {
        return path.resolve("ccache");
    }

    /**
     * The variables that send compiled kernels here.
     *
     * @param isSet tells the variables that the user has given
     */
    public Map<String, String> kernelVariables(Predicate<String> isSet) {
        Map<String, String> variables = new TreeMap<>();
        variables.put("CUDA_CACHE_PATH", path.resolve("cuda").toString());
        variables.put("AMD_COMGR_CACHE_DIR", path.resolve("comgr").toString());
        if (!isSet.test("TRITON_HOME")) {
            variables.put(
                    "TRITON_CACHE_DIR", triton(YearMonth.now(ZoneOffset.UTC)).toString());
        }
        return variables;
    }

    /** Triton never evicts, and fails if an entry goes while it is read. So each month begins a new folder. */
    private Path triton(YearMonth month) {
        return path.resolve("triton").resolve(month.toString());
    }

    /** Returns whether builds can write here. */
    boolean prepare() {
        Path lastMonth = triton(YearMonth.now(ZoneOffset.UTC).minusMonths(1));
        try {
            Files.createDirectories(objects());
            for (Path month : Folders.list(Folders.parent(lastMonth))) {
                if (month.compareTo(lastMonth) < 0) {
                    Folders.delete(month);
                }
            }
        } catch (IOException anotherUsersOrBuilds) {
            // What is left is removed by a later build.
        }
        return Files.isWritable(objects());
    }
}
