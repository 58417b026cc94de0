package io.jenkins.plugins.gpuci.engine.cell.cmake;

import com.sun.management.OperatingSystemMXBean;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Optional;

/**
 * The cores and memory that a build's commands have.
 *
 * @param sharedBytes what the agent's builds have between them
 * @param ownBytes the most that this one can take now, whatever the others do
 */
record Resources(int cores, long sharedBytes, long ownBytes) {
    /** A translation unit of CUDA or HIP templates commonly takes over half of this. */
    private static final long BYTES_PER_JOB = 2_000_000_000L;

    /** @param reason follows "as" in the log */
    record JobCount(int jobs, String reason) {
        @Override
        public String toString() {
            return "Building with " + jobs + (jobs == 1 ? " job" : " jobs") + ", as " + reason + ".";
        }
    }

    /** @param inContainer whether the commands have a control group of their own */
    static Resources at(BuildSite site, boolean inContainer) throws IOException, InterruptedException {
        Optional<Resources> seen =
                Os.current() == Os.LINUX ? new LinuxResources(site.commands()).read(inContainer) : Optional.empty();
        return seen.orElseGet(Resources::ofThisProcess);
    }

    private static Resources ofThisProcess() {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        return new Resources(Runtime.getRuntime().availableProcessors(), memory, memory);
    }

    /**
     * Builds that share cores only slow each other, and take over those that the others leave. Builds that run out of
     * memory fail. So memory is divided, and cores are not.
     *
     * @param builds how many are running on the agent, with this one
     */
    JobCount jobsAmong(int builds) {
        long share = sharedBytes / Math.max(1, builds);
        long memory = Math.min(share, ownBytes);
        int jobs = (int) Math.max(1, Math.min(cores, memory / BYTES_PER_JOB));
        String sharing = builds > 1 && share <= ownBytes ? " as one of " + builds + " builds on this agent" : "";
        return new JobCount(
                jobs,
                "it has " + cores + (cores == 1 ? " core" : " cores") + ", and " + Sizes.format(memory) + " of memory"
                        + sharing + ", at " + Sizes.format(BYTES_PER_JOB) + " a job");
    }
}
