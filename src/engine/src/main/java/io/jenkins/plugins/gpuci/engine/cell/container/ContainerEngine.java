package io.jenkins.plugins.gpuci.engine.cell.container;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Json;

/**
 * The program behind an agent's {@code docker} command.
 *
 * @param selinux whether it confines its containers with SELinux
 */
public record ContainerEngine(boolean podman, boolean rootlessPodman, boolean selinux) {
    /** Reads {@code docker info --format '{{json .}}'}. The version line would not do: Podman takes any link's name. */
    public static ContainerEngine describedBy(String info) throws GpuCiException {
        JsonNode document;
        try {
            document = Json.MAPPER.readTree(info.substring(Math.max(0, info.indexOf('{'))));
        } catch (JacksonException e) {
            throw new GpuCiException(
                    "'docker info' did not answer in JSON. Check that the agent's docker is Docker or Podman.", e);
        }
        JsonNode podman = document.at("/host/security");
        boolean dockerSelinux = document.path("SecurityOptions").toString().contains("name=selinux");
        return new ContainerEngine(
                podman.isObject(),
                podman.path("rootless").asBoolean(),
                podman.path("selinuxEnabled").asBoolean(dockerSelinux));
    }
}
