package io.jenkins.plugins.gpuci.engine.gpu;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which drivers and cards each major release of CUDA runs on. */
public final class CudaSupport {
    private record Major(int number, int minimumDriver, int oldestSm, int newestSm) {}

    private static final List<Major> MAJORS =
            List.of(new Major(11, 450, 35, 90), new Major(12, 525, 50, 121), new Major(13, 580, 75, Integer.MAX_VALUE));
    private static final Pattern DRIVER = Pattern.compile("(\\d{1,4})(\\..*)?");
    private static final Pattern SM = Pattern.compile("sm_(\\d{2,4})");

    private CudaSupport() {}

    /** The oldest driver branch, such as 525, that runs a major release; empty for a release not known here. */
    public static Optional<Integer> minimumDriver(int cudaMajor) {
        return MAJORS.stream()
                .filter(major -> major.number() == cudaMajor)
                .map(Major::minimumDriver)
                .findFirst();
    }

    /** The branch of an NVIDIA card's driver: 580 for 580.65.06. */
    public static Optional<Integer> driverBranch(Card card) {
        return card.vendor() == Vendor.NVIDIA ? number(DRIVER, card.driverVersion()) : Optional.empty();
    }

    static Optional<Integer> sm(Card card) {
        return number(SM, card.arch());
    }

    static List<Integer> majorsRunBy(Card card) {
        int driver = driverBranch(card).orElse(0);
        int sm = sm(card).orElse(0);
        return MAJORS.stream()
                .filter(major -> driver >= major.minimumDriver() && sm >= major.oldestSm() && sm <= major.newestSm())
                .map(Major::number)
                .toList();
    }

    private static Optional<Integer> number(Pattern pattern, String text) {
        return Optional.ofNullable(text)
                .map(pattern::matcher)
                .filter(Matcher::matches)
                .map(match -> Integer.valueOf(match.group(1)));
    }
}
