package io.jenkins.plugins.gpuci.engine.host;

import com.fasterxml.jackson.databind.ObjectMapper;

/** The mapper for JSON that needs no settings of its own. Making one is slow, so it is shared. */
public final class Json {
    public static final ObjectMapper MAPPER = new ObjectMapper();

    private Json() {}
}
