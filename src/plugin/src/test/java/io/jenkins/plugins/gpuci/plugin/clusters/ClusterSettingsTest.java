package io.jenkins.plugins.gpuci.plugin.clusters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.gpuci.fixtures.Manual;
import io.jenkins.plugins.gpuci.plugin.clusters.kubernetes.KubernetesCluster;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import jenkins.model.Jenkins;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterSettingsTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static void configure(String yaml) throws Exception {
        ConfigurationAsCode.get()
                .configure(Files.writeString(controller.newFolder().resolve("jenkins.yaml"), yaml)
                        .toString());
    }

    static String saved() {
        return Jenkins.XSTREAM2.toXML(new ArrayList<>(ClusterConfiguration.get().getClusters()));
    }

    @Test
    void theManualsClustersSurviveTheForm() throws Exception {
        List<String> examples = Manual.examples("yaml")
                .filter(yaml -> yaml.contains("gpuClusters:"))
                .toList();
        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            configure(example);
            String before = saved();

            controller.rule().configRoundtrip();

            assertThat(saved()).contains("<name>").isEqualTo(before);
        }
    }

    @Test
    void aBlankKubernetesFormAsksForItsFields() {
        var form = controller.jenkins().getDescriptorByType(KubernetesCluster.DescriptorImpl.class);

        assertThat(form.doCheckInheritFrom("", "").getMessage()).startsWith("Name a cloud");
        assertThat(form.doCheckInheritFrom("k8s", "tools").getMessage()).contains("no Kubernetes cloud named");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            textBlock =
                    """
            slurm: {name: My Lab, submitOn: a, root: /r}; lower-case letters
            slurm: {name: lab, submitOn: a, root: scratch}; root must be an absolute path
            slurm: {name: lab, submitOn: a, root: /r, memoryPerCard: '64'}; not an amount of memory
            slurm: {name: lab, submitOn: a, root: /r, labels: gpu}; gpu is a label of cards
            slurm: {name: lab, submitOn: a, root: /r, cards: [{arch: gfx90a}, {arch: gfx942}]}; a type of its own
            kubernetes: {name: k, cloud: c, inheritFrom: t, store: {claim: a, hostPath: /b}}; Give one
            kubernetes: {name: k, cloud: c, inheritFrom: t, cards: [{type: a, arch: gfx90a}, {type: b, arch: gfx942}]}; a node label as its type
            """)
    void whatMakesNoSenseIsRefusedAndChangesNothing(String cluster, String words) {
        assertThatThrownBy(() -> configure("unclassified: {gpuClusters: {clusters: [{" + cluster + "}]}}"))
                .rootCause()
                .hasMessageContaining(words);
        assertThat(ClusterConfiguration.get().getClusters()).isEmpty();
    }
}
