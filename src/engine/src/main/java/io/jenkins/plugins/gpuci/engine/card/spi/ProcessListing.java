package io.jenkins.plugins.gpuci.engine.card.spi;

import java.util.List;

/**
 * The processes that have one card open at one moment. One that has only counted the devices is not among them.
 *
 * @param place as {@link CardVendor#placeOf} gives it
 * @param whole false if there is a sign of others, which the driver does not list
 * @param local false if the pids are known to be those of another namespace
 */
public record ProcessListing(String place, List<Long> pids, boolean whole, boolean local) {}
