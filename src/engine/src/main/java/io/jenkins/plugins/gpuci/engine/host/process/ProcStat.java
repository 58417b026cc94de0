package io.jenkins.plugins.gpuci.engine.host.process;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** Linux's {@code /proc/PID/stat}, with its fields numbered as in proc(5). */
record ProcStat(String name, List<String> afterName) {
    private static final int STATE = 3;
    private static final int PARENT = 4;
    private static final int FLAGS = 9;
    private static final int THREADS = 20;
    private static final int VIRTUAL_SIZE = 23;
    private static final int ENVIRONMENT_START = 50;
    private static final int ENVIRONMENT_END = 51;
    private static final long PF_EXITING = 4;

    /** Empty if there is no such process, or no {@code /proc}. */
    static Optional<ProcStat> of(long pid) {
        try (InputStream in = new FileInputStream("/proc/" + pid + "/stat")) {
            String line = new String(in.readAllBytes(), StandardCharsets.UTF_8).strip();
            // The name may itself hold spaces and brackets.
            int close = line.lastIndexOf(") ");
            return close < 0
                    ? Optional.empty()
                    : Optional.of(new ProcStat(
                            line.substring(line.indexOf('(') + 1, close),
                            List.of(line.substring(close + 2).split(" "))));
        } catch (IOException gone) {
            return Optional.empty();
        }
    }

    long parentPid() {
        return Long.parseLong(field(PARENT));
    }

    /** The first thread shows as a zombie while the others are still giving back what the process held. */
    boolean onlyAwaitsReaping() {
        return List.of("Z", "X").contains(field(STATE)) && Long.parseLong(field(THREADS)) <= 1;
    }

    /** It has lost its variables, but may still hold a card. */
    boolean isDying() {
        return (Long.parseLong(field(FLAGS)) & PF_EXITING) != 0 && !onlyAwaitsReaping();
    }

    /** False for kernel threads, dying processes and those started with no variables. */
    boolean shouldHaveVariables() {
        String end = field(ENVIRONMENT_END);
        return !"0".equals(field(VIRTUAL_SIZE)) && ("0".equals(end) || !end.equals(field(ENVIRONMENT_START)));
    }

    private String field(int number) {
        return number - STATE < afterName.size() ? afterName.get(number - STATE) : "0";
    }
}
