package io.jenkins.plugins.gpuci.plugin.clusters.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cluster.CardDescription;
import io.jenkins.plugins.gpuci.engine.cluster.Catalogue;
import io.jenkins.plugins.gpuci.engine.cluster.Ending;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus.JobState;
import io.jenkins.plugins.gpuci.engine.cluster.Order;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nodes and pods that the lab's one node cannot show, written after Kubernetes's and NVIDIA's documents. */
class PodsTest {
    static <T> T read(String yaml, Class<T> type) {
        return new KubernetesSerialization().unmarshal(yaml, type);
    }

    static Node node(String resource, int cards, String labels) {
        return read(
                "metadata: {labels: {%s}}\nstatus: {allocatable: {%s.com/gpu: '%d'}}"
                        .formatted(labels, resource, cards),
                Node.class);
    }

    static Node nvidia(String product, int cards, String more) {
        return node(
                "nvidia",
                cards,
                "nvidia.com/gpu.product: " + product
                        + ", nvidia.com/gpu.memory: '40960', nvidia.com/gpu.compute.major: '8',"
                        + " nvidia.com/gpu.compute.minor: '0', nvidia.com/cuda.driver.major: '550'" + more);
    }

    static NodePools pools() throws GpuCiException {
        return new NodePools(
                List.of(
                        nvidia("NVIDIA-A100-SXM4-40GB", 8, ""),
                        nvidia("NVIDIA-A100-SXM4-40GB", 8, ""),
                        nvidia("NVIDIA-A100-SXM4-40GB-SHARED", 16, ", nvidia.com/gpu.replicas: '4'"),
                        nvidia("NVIDIA-A100-SXM4-40GB-MIG-1g.5gb", 7, ""),
                        node("amd", 2, "pool: mi210"),
                        node("nvidia", 1, "pool: bare")),
                new TreeMap<>(Map.of(
                        "pool=mi210", CardDescription.read("MI210", "gfx90a", null, null),
                        "pool=l4", CardDescription.read("L4", "sm_89", null, "580"))));
    }

    @ParameterizedTest
    @CsvSource({"2, 512Mi, true", "3, 512Mi, false", "1, 2Gi, false"})
    void aQuotaIsWaitedForOnlyIfThePodCouldEverFit(int cards, String memory, boolean expected) {
        assertThat(
                        PodOffering.fitsQuotaLater(
                                "pods \"a\" is forbidden: exceeded quota: q, requested: memory=" + memory
                                        + ",requests.nvidia.com/gpu=" + cards
                                        + ", used: memory=1Gi,requests.nvidia.com/gpu=1, limited: memory=1Gi,requests.nvidia.com/gpu=2"))
                .isEqualTo(expected);
    }

    @Test
    void aPodWhoseVolumeNeverMountsIsGivenUpSoonerThanOneThatPullsItsImage() {
        String pod = "metadata: {name: a}\nspec: {}\nstatus: {phase: Pending, startTime: '"
                + Instant.now().minusSeconds(400) + "', conditions: [{type: PodReadyToStartContainers, status: '%s'}]}";

        assertThat(new PodReading(read(pod.formatted("False"), Pod.class))
                        .status(true)
                        .reason())
                .contains("such as the store");
        assertThat(new PodReading(read(pod.formatted("True"), Pod.class))
                        .status(true)
                        .isAlive())
                .isTrue();
    }

    @Test
    void kindsComeFromLabelsOrAreDeclared() throws Exception {
        assertThat(pools().kinds())
                .extracting(kind -> kind.nodes() + " with " + kind.perNode() + " "
                        + kind.card().displayName())
                .containsExactly(
                        "2 with 8 NVIDIA A100 SXM4 40GB",
                        "1 with 1 NVIDIA A100 SXM4 40GB",
                        "1 with 1 NVIDIA A100 SXM4 40GB MIG 1g.5gb",
                        "1 with 2 MI210",
                        "0 with 8 L4");
        assertThat(pools().problems()).singleElement().asString().contains("nvidia.com/gpu, and no labels");
    }

    @Test
    void theAgentGetsTheCardsAndTheTemplateKeepsItsOwnConditions() throws Exception {
        Pod pod = read(
                """
                spec:
                  affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [
                    {matchExpressions: [{key: zone, operator: In, values: [a]}]}]}}}
                  containers: [{name: tools, resources: {limits: {nvidia.com/gpu: 1, memory: 1Gi}}}, {name: jnlp}]
                """,
                Pod.class);
        NodePools pools = pools();
        var choice = new Catalogue("k", Set.of(), pools.kinds())
                .select("gpu", Need.of(null, 2))
                .orElseThrow();

        new AgentPod(pod, "jnlp").ask(new Order("agent", "job#1", choice, null, null, Set.of("broken")), pools);

        assertThat(pod.getSpec().getContainers())
                .extracting(container -> container.getResources().getLimits().toString())
                .containsExactly("{memory=1Gi}", "{nvidia.com/gpu=2}");
        assertThat(pod.getSpec().getTolerations())
                .extracting(Toleration::getKey)
                .containsExactly("nvidia.com/gpu");
        assertThat(pod.getSpec()
                        .getAffinity()
                        .getNodeAffinity()
                        .getRequiredDuringSchedulingIgnoredDuringExecution()
                        .getNodeSelectorTerms())
                .extracting(term -> Stream.concat(term.getMatchExpressions().stream(), term.getMatchFields().stream())
                        .flatMap(each -> each.getValues().stream())
                        .toList())
                .containsExactly(
                        List.of("a", "windows", "550", "NVIDIA-A100-SXM4-40GB", "broken"),
                        List.of("a", "windows", "l4", "broken"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            textBlock =
                    """
            phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: SchedulingGated}]; PENDING; ; SchedulingGated
            phase: Running, conditions: [{type: TerminationTarget, status: 'True', reason: StoppedByKueue}]; RUNNING; PREEMPTED; StoppedByKueue
            phase: Running, conditions: [{type: DisruptionTarget, status: 'True', reason: DeletionByTaintManager}]; RUNNING; NODE_FAILED; DeletionByTaintManager
            phase: Failed, reason: UnexpectedAdmissionError; ENDING; FAILED; UnexpectedAdmissionError
            phase: Pending, containerStatuses: [{name: jnlp, state: {waiting: {reason: ImagePullBackOff}}}]; PENDING; FAILED; ImagePullBackOff
            phase: Running, containerStatuses: [{name: jnlp, state: {terminated: {exitCode: 0}}}, {name: tools}]; ENDING; COMPLETED; ''
            phase: Running, containerStatuses: [{name: tools, state: {terminated: {exitCode: 137, reason: OOMKilled}}}]; RUNNING; OUT_OF_MEMORY; OOMKilled, in the container tools
            """)
    void aPodSaysWhyItWaitsOrEnds(String status, JobState state, Ending ending, String reason) {
        Pod pod = read(
                "metadata: {name: a, annotations: {%s: jnlp}}\nspec: {}\nstatus: {%s}"
                        .formatted(AgentPod.CONTAINER_ANNOTATION, status),
                Pod.class);

        assertThat(new PodReading(pod).status(true))
                .extracting(JobStatus::state, JobStatus::ending, JobStatus::reason)
                .containsExactly(state, ending, reason);
    }
}
