package io.jenkins.plugins.gpuci.engine.cell.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Access;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.Trait;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression;
import io.jenkins.plugins.gpuci.engine.cell.options.Options;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacementTest {
    /** @param cards such as sm_90, sm_90@535 with an older driver, or gfx1036* for a display chip */
    private static Agent agent(String name, String cards) {
        List<Card> all = new ArrayList<>();
        for (String text : cards.isEmpty() ? new String[0] : cards.split(" ")) {
            String[] parts = (text.replace("*", "") + "@580").split("@");
            Vendor vendor = text.startsWith("sm") ? Vendor.NVIDIA : Vendor.AMD;
            String id = "card" + all.size();
            Card card = new Card(vendor, id, null, parts[0], 8192, parts[1], null, null, Access.by(id), null);
            all.add(text.endsWith("*") ? card.with(Trait.INTEGRATED) : card);
        }
        Set<String> labels =
                new HashSet<>(new Inventory(Os.LINUX, new Detection(all, List.of()), false, List.of()).labels());
        labels.add(name);
        return new Agent(name, labels, false, Optional.of(new Machine(name, all, labels, 1)));
    }

    private static Agent unprobed(String name, boolean exclusive, String... labels) {
        Set<String> all = new HashSet<>(List.of(labels));
        all.add(name);
        return new Agent(name, all, exclusive, Optional.empty());
    }

    private static Demand demand(String options) throws GpuCiException {
        Map<String, String> given = new HashMap<>();
        Stream.of(options.split("; ")).map(each -> each.split("=")).forEach(each -> given.put(each[0], each[1]));
        return Options.bind("gpuPlacement", PlacementOptions.class, given).demand();
    }

    private static boolean matches(String expression, Agent agent) {
        try {
            return expression.isEmpty()
                    ? !agent.exclusive()
                    : LabelExpression.parse(expression).matches(agent.labels()::contains);
        } catch (GpuCiException e) {
            throw new AssertionError(e);
        }
    }

    /** The agents and templates that Jenkins would give the build to. */
    private static List<String> takers(String options, List<Agent> fleet, Agent... templates) throws GpuCiException {
        String agents = demand(options)
                .among(fleet, label -> Stream.of(templates).anyMatch(template -> matches(label, template)))
                .agents();
        return Stream.concat(fleet.stream(), Stream.of(templates))
                .filter(agent -> matches(agents, agent))
                .map(Agent::name)
                .toList();
    }

    private static List<String> leasable(Placement placement, Agent agent) throws GpuCiException {
        Need need = Need.of(placement.cards(), 1);
        Machine machine = agent.machine().orElseThrow();
        return machine.cards().stream()
                .filter(card -> !machine.choose(need, card::equals).isEmpty())
                .map(Card::arch)
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "cuda=12.1; architectures=90,       sm_75 sm_90,      sm_90,         90",
        "cuda=12.1,                         sm_120 sm_90,     sm_90,         90",
        "cuda=12.1; architectures=native,   sm_120 sm_90,     sm_90,         90",
        "cuda=12,                           sm_61 sm_120,     sm_61 sm_120,  61 120",
        "cuda=13,                           sm_61 sm_120,     sm_120,        120",
        "cuda=latest,                       sm_61 sm_110,     sm_110,        110",
        "cuda=12.1; architectures=90,       sm_120,           sm_120,        90",
        "cuda=12.1; architectures=90a,      sm_120 sm_90,     sm_90,         90a",
        "cuda=12.8; architectures=80,       sm_90@535 sm_86@535, sm_86,      80",
        "cuda=12.1; label=!sm_90,           sm_75 sm_90,      sm_75,         75",
        "rocm=6.0.2,                        gfx1201 gfx90a sm_90, gfx90a,    gfx90a",
        "rocm=6.4,                          gfx1036* gfx1100, gfx1100,       gfx1100",
        "rocm=6.4; architectures=gfx11-generic, gfx1101 gfx90a, gfx1101,     gfx11-generic",
    })
    void theLeaseGivesOnlyCardsThatRunWhatIsBuilt(String options, String cards, String leased, String built)
            throws GpuCiException {
        Agent agent = agent("a", cards);
        Placement placement = demand(options).on(agent);
        assertThat(placement.obstacle()).isNull();
        assertThat(leasable(placement, agent)).containsExactly(leased.split(" "));
        assertThat(placement.architectures()).containsExactly(built.split(" "));
    }

    @Test
    void anAgentNeedsEnoughCardsOfTheRightKind() throws GpuCiException {
        var fleet = List.of(
                agent("two", "sm_90 sm_90"),
                agent("mixed", "sm_90 sm_90 sm_75 sm_75"),
                agent("large one", "sm_90 sm_90 sm_90"));
        assertThat(takers("cuda=13; gpus=3", fleet)).containsExactly("mixed", "large one");
        assertThat(takers("cuda=13; gpus=3; architectures=90", fleet)).containsExactly("large one");
        assertThat(takers("cuda=13; gpus=2; label=!sm_90", fleet)).containsExactly("mixed");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            cuda=13         | sm_90@550 | driver 550). CUDA 13 needs at least driver 580 and sm_75.
            cuda=13.0       | sm_70@580 | driver 580). CUDA 13 needs at least driver 580 and sm_75.
            cuda=12         | sm_80@470 | driver 470). CUDA 12 needs at least driver 525 and sm_50.
            cuda=13; gpus=2 | sm_90@580 | driver 580).
            """)
    void aCardThatIsTooOldIsToldWhatTheReleaseNeeds(String options, String cards, String ending) throws GpuCiException {
        assertThat(demand(options)
                        .among(List.of(agent("a", cards)), label -> false)
                        .obstacle())
                .endsWith(ending);
    }

    @Test
    void aWaitIsExplainedAndLeavesRoomForAnAgentThatComesLater() throws GpuCiException {
        Placement placement =
                demand("cuda=12.1; architectures=sm_90").among(List.of(agent("old", "sm_75")), label -> false);
        assertThat(placement.obstacle())
                .contains("No agent has 1 card that can run what CUDA 12.1 builds for 90."
                        + " old has 1 x NVIDIA sm_75 (sm_75, driver 580).");
        assertThat(matches(placement.agents(), agent("new", "sm_90"))).isTrue();
    }

    @Test
    void aTemplateIsPassedOverOnlyForWhatItDeclares() throws GpuCiException {
        var plain = unprobed("plain", false, "nvidia", "runs-cuda-12");
        var t4 = unprobed("t4", false, "nvidia", "runs-cuda-12", "sm_75");
        var pair = unprobed("pair", false, "nvidia", "runs-cuda-12", "sm_75", "sm_90", "gpus-2-or-more");
        assertThat(takers("cuda=12; architectures=90", List.of(), plain, t4, pair))
                .containsExactly("plain", "pair");
        assertThat(takers("cuda=12; gpus=2", List.of(), plain, pair)).containsExactly("pair");
        assertThat(takers("cuda=12; gpus=2", List.of(), plain)).containsExactly("plain");
        assertThat(takers("cuda=12", List.of(plain))).containsExactly("plain");
    }

    @Test
    void anAgentsNameNeverShutsOutTheOthers() throws GpuCiException {
        var fleet = List.of(agent("nvidia", "sm_75"), agent("other", "sm_90"));
        assertThat(takers("cuda=13; architectures=90", fleet)).contains("other");
    }

    @Test
    void withoutACardAnExclusiveAgentMustBeNamed() throws GpuCiException {
        var plain = unprobed("plain", false, "os-linux");
        var signer = unprobed("signer", true, "os-linux", "keys");
        var mac = unprobed("mac", false, "os-macos");
        assertThat(takers("cuda=14; gpus=0", List.of(plain, signer), unprobed("template", true)))
                .containsExactly("plain");
        var fleet = List.of(plain, signer, mac);
        assertThat(takers("cuda=13; gpus=0", fleet)).containsExactly("plain");
        assertThat(takers("cuda=13; gpus=0; label=!slow", fleet)).containsExactly("plain");
        assertThat(takers("cuda=13; gpus=0; label=keys", fleet)).containsExactly("signer");
        assertThat(takers("gpus=0; os=macos", fleet)).containsExactly("mac");
        assertThat(demand("cuda=13; gpus=0").on(signer).obstacle()).isNotNull();
    }

    @ParameterizedTest
    @CsvSource({
        "cuda=14, No card is known to run CUDA 14",
        "cuda=121, written as 12 or 12.1",
        "cuda=12.1; architectures=90 120, CUDA 12.1 cannot compile for 120.",
        "cuda=latest; architectures=60 110; gpus=0, 'CUDA latest cannot compile for 60, 110 together'",
        "rocm=6.0.2; architectures=gfx1201, ROCm 6.0.2 cannot compile for gfx1201",
        "cuda=13.0; architectures=107, CUDA 13.0 cannot compile for 107",
        "rocm=7.2; architectures=gfx1250, ROCm 7.2 cannot compile for gfx1250",
        "rocm=7; architectures=gfx803, ROCm 7 cannot compile for gfx803",
        "rocm=6; architectures=90, 90 is not an architecture of ROCm",
        "cuda=13; label=big &&, 'big &&'",
        "cuda=13; rocm=6, Give either cuda or rocm",
        "cuda=13; gpus=999, must be from 1 to 256",
    })
    void whatWaitingCannotHelpIsRefused(String options, String message) {
        assertThatThrownBy(() -> demand(options)).hasMessageContaining(message);
    }

    @Test
    void theQueueAndTheAgentAlwaysAgree() throws GpuCiException {
        var random = new Random(10);
        var archs = List.of("sm_61", "sm_75", "sm_86", "sm_90@535", "sm_90", "sm_120", "gfx90a", "gfx1201");
        var builds = List.of("cuda=12.1", "cuda=13", "cuda=12.8; architectures=80", "rocm=6.0", "rocm=latest");
        for (int round = 0; round < 300; round++) {
            var cards = random.ints(random.nextInt(5), 0, archs.size()).mapToObj(archs::get);
            Agent agent = agent("a", String.join(" ", cards.toList()));
            int count = 1 + random.nextInt(3);
            String options = builds.get(random.nextInt(builds.size())) + "; gpus=" + count;
            Placement there = demand(options).on(agent);
            assertThat(takers(options, List.of(agent)).isEmpty())
                    .as("%s on %s", options, agent.labels())
                    .isEqualTo(there.obstacle() != null)
                    .isEqualTo(leasable(there, agent).size() < count);
        }
    }

    private static Placement ahead(String options, List<Agent> fleet, Agent... templates) throws GpuCiException {
        return demand(options).aheadOf(fleet, label -> Stream.of(templates).anyMatch(each -> matches(label, each)));
    }

    @Test
    void aheadOfItsTestsABuildCompilesForEveryCardThatItCouldGet() throws GpuCiException {
        List<Agent> fleet = List.of(
                agent("a", "sm_61 sm_90"), agent("b", "sm_80 sm_80"), agent("old", "sm_86@535"), agent("c", "gfx90a"));
        Agent template = unprobed("t", false, "nvidia", "runs-cuda-13", "sm_89");
        Placement placed = ahead("cuda=13", fleet, template);
        assertThat(placed.architectures()).containsExactly("90", "80", "89");
        assertThat(placed.cards()).isEqualTo("nvidia && runs-cuda-13 && (sm_90 || sm_80 || sm_89)");
        assertThat(ahead("cuda=13; gpus=2", fleet).architectures()).containsExactly("80");
        assertThat(ahead("rocm=6.0.2", fleet).architectures()).containsExactly("gfx90a");
    }

    @Test
    void whatWasCompiledAheadGoesOnlyToCardsThatRunIt() throws GpuCiException {
        List<Agent> fleet = List.of(
                agent("older", "sm_75"), agent("same", "sm_80"), agent("newer", "sm_90"), agent("noJit", "sm_90@525"));
        String agents = ahead("cuda=12.6; architectures=80", fleet).agents();
        assertThat(fleet.stream().filter(agent -> matches(agents, agent)).map(Agent::name))
                .containsExactly("same", "newer");
    }

    @Test
    void anyNumberOfUnsuitableAgentsLeavesTheCardsLabelShort() throws GpuCiException {
        List<Agent> fleet = new ArrayList<>(List.of(agent("pair", "sm_90 sm_90")));
        for (int number = 0; number < 2000; number++) {
            fleet.add(agent("gpu-%04d.ci.example.org".formatted(number), "sm_90"));
        }
        Placement placed = ahead("cuda=13; gpus=2", fleet);
        assertThat(Need.of(placed.cards(), placed.count()))
                .hasToString("2 cards matching 'nvidia && runs-cuda-13 && sm_90'");
        assertThat(placed.agents()).contains("!gpu-1999.ci.example.org").doesNotContain("pair");
    }

    @ParameterizedTest
    @CsvSource({
        "cuda=13; architectures=80,     sm_90@580,       13.0",
        "cuda=13; architectures=80,     sm_80 sm_90@590, 13.1",
        "cuda=13; architectures=80,     sm_90@610,       13.3",
        "cuda=13; architectures=80,     sm_90@700,       13.5",
        "cuda=latest; architectures=80, sm_90@700,       13.5",
        "cuda=latest; architectures=90, sm_90@700,       latest",
        "rocm=7; architectures=gfx1250, gfx1250,         7",
        "cuda=13; architectures=80,     sm_80,           13",
        "cuda=13,                       sm_90,           13",
        "cuda=13.0.2; architectures=80, sm_90,           13.0.2",
        "cuda=12; architectures=80,     sm_90@565,       12.6",
        "cuda=latest; architectures=80, sm_90@550,       12.4",
        "rocm=6; architectures=gfx90a,  gfx90a,          6",
    })
    void theReleaseThatIsInstalledIsOneWhosePtxTheDriverTakes(String options, String cards, String version)
            throws GpuCiException {
        assertThat(demand(options).on(agent("a", cards)).version()).isEqualTo(version);
        assertThat(ahead(options, List.of(agent("a", cards))).version()).isEqualTo(version);
    }

    @ParameterizedTest
    @CsvSource({
        "cuda=latest,                   sm_90@580, latest",
        "cuda=latest,                   sm_90@575, 12",
        "cuda=latest,                   sm_80@470, 11",
        "cuda=latest; architectures=90, sm_90@550, 12",
    })
    void theLatestReleaseIsTheNewestThatTheDriverRuns(String options, String cards, String version)
            throws GpuCiException {
        assertThat(demand(options).on(agent("a", cards)).version()).isEqualTo(version);
        List<Agent> fleet = List.of(agent("a", cards), agent("newer", "sm_90@590"));
        assertThat(ahead(options, fleet).version()).isEqualTo(version);
    }

    @Test
    void theLatestReleasePassesOverADriverThatRunsNoneForTheArchitectures() throws GpuCiException {
        List<Agent> fleet = List.of(agent("older", "sm_90@470"), agent("newer", "sm_90@550"));
        assertThat(takers("cuda=latest; architectures=90a", fleet)).containsExactly("newer");
    }

    @Test
    void withNoKnownCardTheArchitecturesMustBeNamed() throws GpuCiException {
        Agent vague = unprobed("t", false, "nvidia", "runs-cuda-13");
        assertThat(ahead("cuda=13", List.of(), vague).obstacle()).endsWith("Name the architectures to compile for.");
        Placement named = ahead("cuda=13; architectures=90", List.of(), vague);
        assertThat(named.obstacle()).isNull();
        assertThat(matches(named.cards(), vague)).isTrue();
    }
}
