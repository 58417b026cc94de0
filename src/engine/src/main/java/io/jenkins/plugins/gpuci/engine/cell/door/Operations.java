package io.jenkins.plugins.gpuci.engine.cell.door;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.cmake.Compile;
import io.jenkins.plugins.gpuci.engine.cell.cmake.Configure;
import io.jenkins.plugins.gpuci.engine.cell.cmake.PrepareHook;
import io.jenkins.plugins.gpuci.engine.cell.cmake.WantsCache;
import io.jenkins.plugins.gpuci.engine.cell.ctest.JudgeCtest;
import io.jenkins.plugins.gpuci.engine.cell.ctest.KeepTestLog;
import io.jenkins.plugins.gpuci.engine.cell.ctest.PlanCtest;
import io.jenkins.plugins.gpuci.engine.cell.evidence.CountCases;
import io.jenkins.plugins.gpuci.engine.cell.evidence.InspectBuild;
import io.jenkins.plugins.gpuci.engine.cell.evidence.ReadCardUse;
import io.jenkins.plugins.gpuci.engine.cell.evidence.StateEvidence;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.options.Fields;
import io.jenkins.plugins.gpuci.engine.cell.options.Options;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import io.jenkins.plugins.gpuci.engine.cell.parcel.ClearParcel;
import io.jenkins.plugins.gpuci.engine.cell.parcel.JudgeBuildTool;
import io.jenkins.plugins.gpuci.engine.cell.parcel.Pack;
import io.jenkins.plugins.gpuci.engine.cell.parcel.Unpack;
import io.jenkins.plugins.gpuci.engine.cell.pipeline.OfferParameters;
import io.jenkins.plugins.gpuci.engine.cell.pipeline.PlanCells;
import io.jenkins.plugins.gpuci.engine.cell.pipeline.PlanPipeline;
import io.jenkins.plugins.gpuci.engine.cell.pipeline.TellBuildTools;
import io.jenkins.plugins.gpuci.engine.cell.pytest.JudgePytest;
import io.jenkins.plugins.gpuci.engine.cell.pytest.PlanPytest;
import io.jenkins.plugins.gpuci.engine.cell.suite.ConfineTests;
import io.jenkins.plugins.gpuci.engine.host.Json;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Every operation, by the name that the library asks for it by. */
public final class Operations {
    public static final String STEP = "gpuCi";

    private static final List<Class<? extends Operation>> ALL = List.of(
            ReadOptions.class,
            ExplainBuild.class,
            OfferParameters.class,
            PlanPipeline.class,
            PlanCells.class,
            PlanContainer.class,
            TellBuildTools.class,
            PrepareHook.class,
            WantsCache.class,
            Configure.class,
            Compile.class,
            InspectBuild.class,
            PlanCtest.class,
            KeepTestLog.class,
            JudgeCtest.class,
            PlanPytest.class,
            JudgePytest.class,
            ConfineTests.class,
            ReadCardUse.class,
            CountCases.class,
            StateEvidence.class,
            Pack.class,
            ClearParcel.class,
            Unpack.class,
            JudgeBuildTool.class);

    private Operations() {}

    /**
     * @param order the {@code operation}'s name, and its fields by theirs. A field that is a record of options is given
     *     what the user wrote, and {@code step} is then what messages call that. Any other record is given what
     *     an earlier operation answered.
     */
    public static Operation bind(Map<?, ?> order) throws GpuCiException {
        Class<? extends Operation> type = ALL.stream()
                .filter(each -> each.getSimpleName().equals(order.get("operation")))
                .findFirst()
                .orElseThrow(() -> new GpuCiException(STEP + " is for the gpu-ci library alone, and has no operation "
                        + Values.shown(order.get("operation")) + "."));
        List<Object> fields = new ArrayList<>();
        for (RecordComponent field : type.getRecordComponents()) {
            Object given = order.get(field.getName());
            Class<?> wanted = field.getType();
            if (Fields.areOptions(wanted)) {
                fields.add(Options.bind(String.valueOf(order.get("step")), wanted, given));
            } else {
                fields.add(wanted.isRecord() ? Json.MAPPER.convertValue(given, wanted) : given);
            }
        }
        return Fields.construct(type, fields);
    }
}
