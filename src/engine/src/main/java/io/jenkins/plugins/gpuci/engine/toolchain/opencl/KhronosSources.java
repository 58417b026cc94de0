package io.jenkins.plugins.gpuci.engine.toolchain.opencl;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Unpacked;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.net.NotFound;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.ReleaseListing;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The Khronos headers and loader of one tag, built on this machine with CMake. */
final class KhronosSources implements InstallPlan.Provider {
    static final String BASE = "https://github.com/KhronosGroup/";
    private static final String HEADERS = "OpenCL-Headers";
    private static final String LOADER = "OpenCL-ICD-Loader";
    private static final Pattern TAG = Pattern.compile("v(20\\d\\d\\.\\d\\d\\.\\d\\d)(?![-\\w])");
    private static final Duration DEADLINE = Duration.ofMinutes(20);

    @Override
    public InstallPlan plan(ToolchainRequest request, SourceContext context) throws IOException, InterruptedException {
        if (!request.components().isEmpty()) {
            throw new Unavailable(
                    "Khronos has only the headers and the loader, not " + String.join(", ", request.components()));
        }
        Optional<String> mirror = context.mirror(Kind.OPENCL);
        String base = mirror.orElse(BASE);
        Version release = request.wanted();
        // GitHub has a page of tags where a mirror lists a folder.
        String tags = base + LOADER + (mirror.isPresent() ? "/archive/refs/tags/" : "/tags");
        if (!release.isExact()) {
            release = ReleaseListing.matching(release, ReleaseListing.listed(context, tags, TAG), tags)
                    .get(0);
        }
        List<Archive> archives = List.of(archive(base, HEADERS, release), archive(base, LOADER, release));
        return new InstallPlan(release, List.of(), archives, site -> {
            try {
                build(site, context);
            } catch (NotFound e) {
                throw ReleaseListing.withAlternatives(
                        e, request.wanted(), () -> ReleaseListing.listed(context, tags, TAG));
            }
        });
    }

    private static Archive archive(String base, String repository, Version release) {
        String file = "v" + release + ".tar.gz";
        return new Archive(repository + "-" + file, base + repository + "/archive/refs/tags/" + file, null, null);
    }

    private static void build(InstallPlan.Site site, SourceContext context) throws IOException, InterruptedException {
        if (context.platform() != Platform.of(context.host())) {
            throw new Unavailable("the loader for " + context.platform().id() + " can only be built on such a machine");
        }
        Path cmake = context.host()
                .which("cmake")
                .orElseThrow(() -> new Unavailable("building the Khronos loader needs cmake, which is not on PATH"));
        List<Unpacked> sources = site.cache().unpack(site.archives());
        context.progress().log("Building the Khronos headers and loader");
        // Not in the store, whose path may have spaces: the loader's link line has its source folder unquoted.
        Path scratch = Files.createTempDirectory("gpu-ci-khronos");
        try {
            for (Unpacked archive : sources) {
                Path folder = scratch.resolve(Integer.toString(sources.indexOf(archive)));
                Tree source = new Tree(folder.resolve("source"));
                source.add(archive, Tree.PathMapping.WITHOUT_TOP_FOLDER);
                source.finish();
                String build = folder.resolve("build").toString();
                run(cmake, context, configure(source.root(), build, site.tree().root()));
                run(cmake, context, List.of("--build", build, "--config", "Release", "--parallel"));
                run(cmake, context, List.of("--install", build, "--config", "Release"));
            }
        } finally {
            Folders.delete(scratch);
        }
        String library = OpenClFamily.library(context.platform().os());
        if (!site.tree().has(library) || !site.tree().has("include/CL/cl.h")) {
            throw new GpuCiException(
                    "The Khronos sources did not give " + library + " and cl.h. Check the mirror's copies.");
        }
        relocatePkgConfig(site);
    }

    private static List<String> configure(Path source, String build, Path prefix) {
        String root = Folders.slashed(prefix);
        return List.of(
                "-S",
                source.toString(),
                "-B",
                build,
                "-DCMAKE_BUILD_TYPE=Release",
                "-DCMAKE_INSTALL_PREFIX=" + root,
                "-DCMAKE_INSTALL_LIBDIR=lib",
                // The headers of the same tag, not any that the system has.
                "-DCMAKE_PREFIX_PATH=" + root,
                "-DOPENCL_ICD_LOADER_HEADERS_DIR=" + root + "/include",
                // Their tests take thirty times as long to build as they do.
                "-DBUILD_TESTING=OFF",
                // Older tags ask for CMake 3.1, which CMake 4 refuses.
                "-DCMAKE_POLICY_VERSION_MINIMUM=3.5");
    }

    /** These files hold the prefix, which was the scratch folder. */
    private static void relocatePkgConfig(InstallPlan.Site site) throws IOException {
        for (String folder : List.of("lib/pkgconfig", "share/pkgconfig")) {
            for (Path file : Folders.list(site.tree().root().resolve(folder))) {
                String text = Files.readString(file).replaceFirst("(?m)^prefix=.*", "prefix=\\${pcfiledir}/../..");
                site.tree().write(folder + "/" + Folders.name(file), text);
            }
        }
    }

    private static void run(Path cmake, SourceContext context, List<String> arguments)
            throws IOException, InterruptedException {

        // The result is shared by every job, so the settings of the one that comes first must not shape it.
        Map<String, String> environment = new TreeMap<>(context.host().environment());
        environment
                .keySet()
                .removeIf(name -> name.matches("(C|CPP|LD)FLAGS|CPATH|C_INCLUDE_PATH|DESTDIR|CMAKE_(?!GENERATOR).*"));
        Command.Completed result = new Command(cmake.toString(), arguments, environment, DEADLINE).run();
        if (!result.succeeded()) {
            result.output().lines().forEach(context.progress()::log);
            throw new GpuCiException("Building the Khronos loader failed, as the log shows."
                    + " Check that this machine has a C compiler and a build tool that CMake can use.");
        }
    }
}
