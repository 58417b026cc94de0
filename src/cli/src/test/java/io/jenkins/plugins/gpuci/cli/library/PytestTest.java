package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.CondaForge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** With the real pytest and pytest-xdist. */
@Tag("toolchains")
class PytestTest {
    private static final String TROUBLED =
            """
            import ctypes, os, pathlib, pytest

            def first_time(name):
                first = not os.path.exists(name)
                pathlib.Path(name).touch()
                return first

            def test_hangs_in_c():
                ctypes.PyDLL(None).sleep(600)

            def test_crashes_once():
                if first_time("crashed"):
                    os.abort()

            def test_fails_once():
                assert not first_time("failed"), "only the first time"

            def test_passes():
                assert first_time("passed")
            """;

    private static final String LEAK_BEFORE_A_FLAKY_TEST =
            """
            leaked = []
            @pytest.fixture(scope="session", autouse=True)
            def check(): yield; assert not leaked
            def test_a(): leaked.append(1)
            def test_b(): assert not once()""";

    private static Path python;

    @TempDir
    Path scratch;

    private GpuCells cells;

    @BeforeAll
    static void install() throws Exception {
        python = CondaForge.install("pytest-xdist");
    }

    @BeforeEach
    void twoCards() throws IOException {
        cells = new GpuCells(scratch);
    }

    private LocalRun.Outcome run(String options) throws IOException {
        return cells.script("gpuPipeline(" + options + ")")
                .hostEnv("PATH", python + ":" + cells.machine.environment().get("PATH"))
                .run();
    }

    @Test
    void pytestAloneLeasesACardAndPublishesEveryOutcome() throws IOException {
        cells.file("kernels.py", "import subprocess\ndef launch(): subprocess.check_call('open-card')")
                .file(
                        "tests/test_a.py",
                        """
                        import kernels, pytest

                        class TestKernel:
                            @pytest.mark.parametrize("text", ["a::b/c.py[\\u00e9]"])
                            def test_runs(self, text): kernels.launch()

                        @pytest.mark.xfail
                        def test_known(): assert False

                        def test_slow(): assert False
                        """)
                .file("tests/test_b.py", "import pytest\npytest.importorskip('no_such_module')");

        var run = run("pytest: 'tests -k \"not slow\"'");

        assertThat(run.tests())
                .as(run.log())
                .containsExactlyInAnyOrder(
                        "gpu.tests.test_a.TestKernel / test_runs[a::b/c.py[\\xe9]]: PASSED",
                        "gpu.tests.test_a / test_known: SKIPPED",
                        "gpu / tests/test_b.py: SKIPPED");
        assertThat(run.log())
                .containsPattern("Evidence for gpu: its tests opened NVIDIA .*; 1 passed, 0 failed, 2 skipped\\.")
                .contains("Result: SUCCESS");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            def test_a(): pass\\ndef test_b(): pytest.skip()  | UNSTABLE | never opened their card. Skipped: 1.
            def test_a(): pytest.skip()                       | UNSTABLE | Every test in gpu skipped itself
            def test_a(): os._exit(0)                         | FAILURE  | Tests failed in gpu: 1 of 1 (test_a).
            import no_such_module                             | FAILURE  | Tests failed in gpu: 1 of 1 (test_a.py).
            pass                                              | FAILURE  | pytest ran no test in gpu (exit code 5)
            pytest.importorskip('no_such_module')             | FAILURE  | 5). test_a.py: Skipped: could not import 'no_such_module'
            def test_a(): print(chr(27)); assert chr(0) == 1  | FAILURE  | Tests failed in gpu: 1 of 1 (test_a).
            def test_a(): pass\\ndef test_b(): pytest.exit('') | FAILURE | pytest exited with 2
            """)
    void aRunThatShowedNothingIsNotGreen(String tests, String result, String message) throws IOException {
        cells.file("test_a.py", "import os, pytest\n" + tests.replace("\\n", "\n"));

        assertThat(run("pytest: true").log()).contains(message, "Result: " + result);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aHangOrACrashEndsOneTestAndARetryHasAProcessOfItsOwn(int testsPerCard) throws IOException {
        cells.file("test_a.py", TROUBLED);

        var run = run("pytest: true, testTimeout: 2, testRetries: 1, testsPerCard: " + testsPerCard);

        assertThat(run.tests())
                .as(run.log())
                .containsExactlyInAnyOrder(
                        "gpu.test_a / test_hangs_in_c: FAILED",
                        "gpu.test_a / test_crashes_once: FLAKY",
                        "gpu.test_a / test_fails_once: FLAKY",
                        "gpu.test_a / test_passes: PASSED");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aCrashIsTheFirstFailureAtWhichTheProjectAsksToStop(int testRetries) throws IOException {
        cells.file("test_a.py", "import os\ndef test_a(): os.abort()\ndef test_b(): pass");

        var run = run("pytest: '-x', testRetries: " + testRetries);

        assertThat(run.tests()).as(run.log()).containsExactly("gpu.test_a / test_a: FAILED");
        assertThat(run.log()).contains("Result: FAILURE");
    }

    static Stream<Arguments> whatRetriesMeet() {
        return Stream.of(
                arguments(
                        """
                        leaked = []
                        @pytest.fixture(scope="session", autouse=True)
                        def check(): yield; assert not leaked
                        def test_a(): leaked.append(1)
                        def test_b(): pass""",
                        "",
                        "1 passed, 1 failed."),
                arguments(LEAK_BEFORE_A_FLAKY_TEST, "", "1 passed, 1 failed."),
                arguments(LEAK_BEFORE_A_FLAKY_TEST, "-n 1", "1 passed, 1 failed."),
                arguments(
                        """
                        @pytest.fixture
                        def broken(): first = once(); yield first; assert not first
                        def test_a(broken): assert not broken""",
                        "",
                        "0 passed, 0 failed, 1 flaky."),
                arguments(
                        "def test_a(): assert not once()\ndef test_b(): __import__('atexit').register(os._exit, 1)",
                        "",
                        "1 passed, 1 failed."),
                arguments(
                        """
                        spoiled = []
                        def test_a(): spoiled.append(1); raise RuntimeError("CUDA error: device-side assert triggered")
                        def test_b(): assert not spoiled""",
                        "",
                        "0 passed, 1 failed, 1 flaky."),
                arguments(
                        "def test_a(): assert not once()\n@pytest.mark.parametrize('i', range(30))\ndef test_b(i): time.sleep(0.02)",
                        "-x -n 2",
                        "30 passed, 0 failed, 1 flaky."),
                arguments(
                        "@pytest.mark.parametrize('i', [os.getpid()])\ndef test_a(i): assert False",
                        "",
                        "0 passed, 2 failed."),
                arguments("def test_a(): time.sleep(20)", "-o faulthandler_timeout=300", "0 passed, 1 failed."),
                arguments(
                        "def test_a(subtests):\n  with subtests.test(): pass\n  with subtests.test(): pytest.skip()",
                        "",
                        "1 passed, 0 failed."));
    }

    @ParameterizedTest
    @MethodSource
    void whatRetriesMeet(String tests, String arguments, String counts) throws IOException {
        cells.file(
                "test_a.py",
                "import os, pytest, time\ndef once(): return os.system('! test -e once && touch once') == 0\n" + tests);

        assertThat(run("pytest: '" + arguments + "', testRetries: 1, testTimeout: 2")
                        .log())
                .contains("the card; " + counts);
    }

    @Test
    void aTestThatFailsInItsTeardownTooIsPublishedWithBothErrors() throws IOException {
        cells.file(
                "test_a.py",
                """
                import pytest
                @pytest.fixture
                def card(): yield; raise Exception("second".upper())
                def test_a(card): raise Exception("first".upper())""");

        var run = run("pytest: true");

        assertThat(run.tests()).containsExactly("gpu.test_a / test_a: FAILED");
        try (Stream<Path> files = Files.walk(scratch)) {
            assertThat(files.filter(file -> file.endsWith("gpu-ci-pytest/report.xml")))
                    .singleElement()
                    .satisfies(report -> assertThat(report).content().contains("FIRST", "SECOND"));
        }
    }

    @Test
    void aRetryKeepsToTheShareThatAPluginChose() throws IOException {
        cells.file(
                        "conftest.py",
                        """
                        import pytest
                        @pytest.hookimpl(trylast=True)
                        def pytest_collection_modifyitems(items): items[:] = items[1::2]""")
                .file(
                        "test_a.py",
                        """
                        import os, pytest
                        @pytest.mark.parametrize("i", range(4))
                        def test_a(i): assert i != 3 or os.system("test -e once || ! touch once") == 0""");

        assertThat(run("pytest: true, testRetries: 1").tests())
                .containsExactly("gpu.test_a / test_a[1]: PASSED", "gpu.test_a / test_a[3]: FLAKY");
    }

    @Test
    void aStoppedRunPublishesWhatHadFinished() throws IOException {
        cells.file("test_a.py", "import time\ndef test_a(): pass\ndef test_b(): time.sleep(600)");

        var run = cells.script("timeout(time: 8, unit: 'SECONDS') { gpuPipeline(pytest: true) }")
                .hostEnv("PATH", python + ":" + cells.machine.environment().get("PATH"))
                .run();

        assertThat(run.log()).contains("Finished: 1, of which 0 failed. Running: test_b.", "Result: ABORTED");
    }

    @Test
    void eachWorkerHasOneCardBeforeTheProjectsConftestIsRead() throws IOException {
        cells.file(
                        "conftest.py",
                        """
                        import os
                        if "PYTEST_XDIST_WORKER" in os.environ:
                            print(os.environ["CUDA_VISIBLE_DEVICES"], file=open("%s/masks", "a"))
                        """
                                .formatted(scratch))
                .file("test_a.py", "def test_a(): pass");

        var run = run("pytest: true, gpus: 2, testsPerCard: 2");

        String first = cells.machine.nvidiaId(0);
        String second = cells.machine.nvidiaId(1);
        assertThat(Files.readAllLines(scratch.resolve("masks")))
                .as(run.log())
                .containsExactlyInAnyOrder(first, first, second, second);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            true                                                                    | needs pytest, and
            cd .venv/lib/python*/site-packages; touch pytest.py                  | needs pytest-xdist, and
            """)
    void whatTheWorkspacesEnvironmentLacksIsNamed(String install, String message) throws IOException {
        var run = run(
                "pytest: true, testsPerCard: 2, build: { sh 'python3 -m venv --without-pip .venv; " + install + "' }");

        assertThat(run.log()).containsPattern(message + " .*/\\.venv/bin/python lacks it");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            pytest: true, requireGpuUse: false        | Result: SUCCESS
            test: { sh '.venv/bin/python test_a.py' } | A wheel did not get its own libjit.so.12
            """)
    void aWheelLoadsItsOwnLibraryThoughTheToolchainHasAnOlderOne(String options, String message) throws IOException {
        cells.file(
                        "wheel.sh",
                        """
                        python3 -m venv --without-pip --system-site-packages .venv
                        wheel=$(.venv/bin/python -c 'import site; print(site.getsitepackages()[0])')/nvidia
                        mkdir -p "$wheel/jit/lib" "$wheel/sparse/lib" "$CUDA_PATH/lib64"
                        echo 'libjit.so.12 { global: *; };' > versions
                        jit() { echo "int $1() { return 0; }" | cc -xc - -shared -o "$2/libjit.so.12" -Wl,-soname,libjit.so.12,--version-script,versions; }
                        jit older "$CUDA_PATH/lib64"
                        jit newer "$wheel/jit/lib"
                        echo 'int newer(); int call() { return newer(); }' | cc -xc - -xnone "$wheel/jit/lib/libjit.so.12" \\
                            -shared -fPIC -o "$wheel/sparse/lib/libsparse.so" '-Wl,--enable-new-dtags,-z,now,-rpath,$ORIGIN/../../jit/lib'
                        """)
                .file(
                        "test_a.py",
                        """
                        import ctypes, sysconfig
                        sparse = ctypes.CDLL(sysconfig.get_path("purelib") + "/nvidia/sparse/lib/libsparse.so")
                        def test_a(): assert sparse.call() == 0
                        """);

        assertThat(run("cuda: '13', build: { sh 'sh -e wheel.sh' }, " + options).log())
                .contains(message);
    }

    private void withASanitizer() throws IOException {
        Path standIn = Checkout.root().resolve("test/cmake/sanitizer/toolkit/bin/compute-sanitizer");
        Files.writeString(cells.cuda().resolve("bin/compute-sanitizer"), "#!/bin/sh\nexec '" + standIn + "' \"$@\"")
                .toFile()
                .setExecutable(true);
    }

    @Test
    void aRetryThatCallsNoCudaLeavesTheRestChecked() throws IOException {
        withASanitizer();
        cells.file(
                "test_a.py",
                """
                import os
                def test_kernel(): assert os.system("open-card; echo clean > recording") == 0
                def test_host(): assert os.system("test -e once || ! touch once") == 0
                """);

        assertThat(run("cuda: '13', pytest: true, sanitize: true, testRetries: 1")
                        .log())
                .contains("1 flaky.", "Result: SUCCESS");
    }

    @Test
    void aDefectFailsTheRunAndIsNotRetried() throws IOException {
        withASanitizer();
        cells.file("test_a.py", "import os\ndef test_a(): assert os.environ['PYTORCH_NO_CUDA_MEMORY_CACHING'] == '1'");

        var run = run("cuda: '13', pytest: true, sanitize: true, testRetries: 2, environment: [RECORDING: 'overrun']");

        assertThat(run.tests())
                .as(run.log())
                .containsExactly("cuda-13.test_a / test_a: PASSED", "cuda-13 / pytest: FAILED");
        assertThat(run.log())
                .contains("In pytest, compute-sanitizer reports: Invalid __global__ write of size 4 bytes");
    }
}
