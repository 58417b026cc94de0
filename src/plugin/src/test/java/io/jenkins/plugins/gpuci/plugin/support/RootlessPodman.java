package io.jenkins.plugins.gpuci.plugin.support;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.slaves.DumbSlave;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jvnet.hudson.test.SimpleCommandLauncher;

/**
 * An agent that is not root, whose {@code docker} is real Podman with storage of its own. Its containers have no
 * network, and it knows no registry but the one on loopback. The cards' device files are all {@code /dev/null}.
 */
public final class RootlessPodman {
    /** Root runs the agent as this user, which {@code .ci/run} adds. Anyone else runs it as themselves. */
    private static final String USER = "gpu-ci-podman";

    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    private static final String DOCKER =
            """
            #!/bin/sh
            for word; do
                shift
                case "$word" in /dev/kfd | /dev/dri/*) word=/dev/null:$word ;; esac
                set -- "$@" "$word"
            done
            exec podman --storage-driver vfs --runtime runc --events-backend none --log-level error "$@"
            """;

    private final Path folder = Files.createTempDirectory("gpu-ci-podman");
    private final FakeGpuMachine machine = new FakeGpuMachine(folder.resolve("machine"))
            .nvidia(FakeGpuMachine.A100, 3)
            .amd(FakeGpuMachine.MI210, 3)
            .program("docker", DOCKER);
    private final LoopbackMirror registry;

    public RootlessPodman(Controller controller, String agentName, LoopbackMirror registry) throws Exception {
        this.registry = registry;
        Files.writeString(folder.resolve("containers.conf"), "[containers]\nnetns = 'none'\n");
        Files.writeString(
                folder.resolve("registries.conf"),
                "[[registry]]\nlocation = '127.0.0.1:%d'\ninsecure = true\n".formatted(registry.port()));
        Files.write(
                folder.resolve("agent.jar"),
                controller.jenkins().getJnlpJars("agent.jar").readFully());
        if (ROOT) {
            run(List.of("chown", "-R", USER + ":", folder.toString()));
        }
        sh("mkdir -m 700 run");
        describeNvidiasCards();
        String java = System.getProperty("java.home") + "/bin/java -XX:TieredStopAtLevel=1 -jar agent.jar";
        var agent = new DumbSlave(
                agentName, folder + "/agent root", new SimpleCommandLauncher(String.join(" ", asUser()) + " " + java));
        agent.setNumExecutors(2);
        controller.jenkins().addNode(agent);
        controller.rule().waitOnline(agent);
    }

    /** As {@code nvidia-ctk cdi generate} would, but in Podman's own mount namespace. */
    private void describeNvidiasCards() throws Exception {
        String devices = IntStream.range(0, 3)
                .mapToObj(i ->
                        """
                        {"name": "%s", "containerEdits": {"mounts": [
                            {"hostPath": "/dev/null", "containerPath": "/dev/nvidia%d", "options": ["bind"]}]}}"""
                                .formatted(machine.nvidiaId(i), i))
                .collect(Collectors.joining(","));
        Files.writeString(
                folder.resolve("cdi.json"),
                "{\"cdiVersion\": \"0.5.0\", \"kind\": \"nvidia.com/gpu\", \"devices\": [" + devices + "]}");
        sh("docker unshare sh -ec 'mount -t tmpfs none /run; mkdir /run/cdi; cp cdi.json /run/cdi'");
    }

    /** Makes an image of BusyBox, with a PATH of its own and room for this machine's GCC to be mounted in /usr.
     * Debian's BusyBox has no {@code nohup}, without which Jenkins cannot start a script. */
    public void importImage(String name) throws Exception {
        sh(
                """
                rm -rf image; mkdir -p image/image/bin image/usr image/tmp; cd image; chmod 1777 tmp
                cp "$(command -v busybox)" image/bin
                for tool in $(busybox --list); do [ -e "image/bin/$tool" ] || ln -s busybox "image/bin/$tool"; done
                rm -f image/bin/nohup; printf '#!/bin/sh\\nexec "$@"\\n' > image/bin/nohup; chmod +x image/bin/nohup
                mkdir bin; ln -s ../image/bin/busybox bin/sh; ln -s usr/lib usr/lib64 .
                tar --owner 0 --group 0 -cf ../image.tar .
                docker import --quiet --change 'ENV PATH=/usr/bin:/image/bin' ../image.tar\s"""
                        + name);
    }

    /** Serves a local image from the registry, as {@code NAME:latest}. */
    public void publish(String local, String name) throws Exception {
        sh("docker push --quiet --format oci --compress " + local + " dir:pushed");
        registry.put("v2/", "{}");
        registry.put("v2/" + name + "/manifests/latest", Files.readAllBytes(folder.resolve("pushed/manifest.json")));
        registry.fail("/manifests/", Integer.MAX_VALUE, (exchange, normal) -> {
            exchange.getResponseHeaders().set("Content-Type", "application/vnd.oci.image.manifest.v1+json");
            normal.send(Integer.MAX_VALUE);
        });
        for (String blob : folder.resolve("pushed").toFile().list()) {
            registry.put("v2/" + name + "/blobs/sha256:" + blob, Files.readAllBytes(folder.resolve("pushed/" + blob)));
        }
    }

    /** Call it once the agent is gone. It also ends the process that keeps Podman's namespaces. */
    public void remove() throws Exception {
        sh("docker rm --all --force --time 0; docker rmi --all --force; kill $(cat run/libpod/tmp/pause.pid)");
        run(List.of("sh", "-c", "chmod -R u+w \"$0\"; rm -rf \"$0\"", folder.toString()));
    }

    private List<String> asUser() {
        List<String> words = new ArrayList<>();
        if (ROOT) {
            words.addAll(List.of("setpriv", "--reuid", USER, "--regid", USER, "--init-groups"));
        }
        words.addAll(List.of(
                "env",
                "--ignore-environment",
                "--chdir=" + folder,
                "HOME=" + folder,
                "XDG_RUNTIME_DIR=" + folder + "/run",
                "CONTAINERS_CONF=" + folder + "/containers.conf",
                "CONTAINERS_REGISTRIES_CONF=" + folder + "/registries.conf",
                "GPU_CI_SYSROOT=" + machine.sysroot(),
                "PATH=" + machine.bin() + ":/usr/bin:/bin"));
        return words;
    }

    private void sh(String script) throws Exception {
        List<String> words = asUser();
        words.addAll(List.of("sh", "-ec", script));
        run(words);
    }

    private static void run(List<String> words) throws Exception {
        var result = new Command(words, Map.of("PATH", System.getenv("PATH")), Duration.ofMinutes(2)).run();
        assertThat(result.status()).as(result.output()).isZero();
    }
}
