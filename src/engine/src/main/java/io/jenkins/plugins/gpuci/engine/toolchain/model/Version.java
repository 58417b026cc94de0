package io.jenkins.plugins.gpuci.engine.toolchain.model;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.architecture.Release;
import io.jenkins.plugins.gpuci.engine.card.architecture.Targets;
import io.jenkins.plugins.gpuci.engine.host.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A release number, or its first parts: {@code 12} includes 12.1.1, and no parts at all include every release. */
public record Version(List<Integer> parts) implements Comparable<Version> {
    public static final Version LATEST = new Version(List.of());

    private static final int EXACT_PARTS = 3;
    private static final int FIRST_YEAR = 2000;
    private static final Pattern NUMBERS = Pattern.compile("v?(\\d{1,6}(?:\\.\\d{1,6}){0,2})");
    private static final Pattern LEADING = Pattern.compile("\\d{1,6}(?!\\d)(?:\\.\\d{1,6}(?!\\d)){0,2}");

    public Version {
        parts = List.copyOf(parts);
    }

    public static Version of(Integer... parts) {
        return new Version(List.of(parts));
    }

    /** Reads what a user typed: {@code 12.1}, {@code v12.1} or {@code latest}, with or without spaces around it. */
    public static Version parse(String text) throws GpuCiException {
        String clean = Names.clean(text);
        if (clean.equals("latest")) {
            return LATEST;
        }
        Matcher numbers = NUMBERS.matcher(clean);
        if (!numbers.matches()) {
            String cause = clean.isEmpty() ? "The version is empty" : Names.quote(text) + " is not a version";
            throw new GpuCiException(cause + ". Use MAJOR, MAJOR.MINOR or MAJOR.MINOR.PATCH in numbers, or 'latest'.");
        }
        return split(numbers.group(1));
    }

    /** The release that a vendor's text starts with, such as 6.0.2 in {@code 6.0.2-115}. */
    public static Optional<Version> leading(String text) {
        Matcher numbers = LEADING.matcher(text.strip());
        return numbers.lookingAt() ? Optional.of(split(numbers.group())) : Optional.empty();
    }

    private static Version split(String numbers) {
        return new Version(
                Arrays.stream(numbers.split("\\.")).map(Integer::valueOf).toList());
    }

    public boolean isExact() {
        return parts.size() == EXACT_PARTS;
    }

    public boolean includes(Version release) {
        return release.first(parts.size()).equals(this);
    }

    public boolean isAtLeast(Integer... other) {
        return compareTo(of(other)) >= 0;
    }

    /** Whether this release of CUDA or ROCm compiles for all these architectures. */
    public boolean compilesFor(List<String> architectures) {
        return Targets.compiledBy(minorRelease(), architectures);
    }

    public Release minorRelease() {
        return new Release(part(0), part(1));
    }

    /** A part, or 0 where there is none. */
    public int part(int index) {
        return index < parts.size() ? parts.get(index) : 0;
    }

    public Version first(int count) {
        return new Version(parts.subList(0, Math.min(count, parts.size())));
    }

    /** The same release with all three parts. */
    public Version padded() {
        return of(part(0), part(1), part(2));
    }

    @Override
    public int compareTo(Version other) {
        return Arrays.compare(parts.toArray(Integer[]::new), other.parts.toArray(Integer[]::new));
    }

    @Override
    public String toString() {
        if (parts.isEmpty()) {
            return "latest";
        }
        // Khronos names its releases by date.
        boolean date = part(0) >= FIRST_YEAR;
        return parts.stream().map(part -> (date && part < 10 ? "0" : "") + part).collect(Collectors.joining("."));
    }
}
