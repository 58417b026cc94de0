package io.jenkins.plugins.gpuci.engine.card.architecture;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Tells PyTorch what to build an extension for. Untold, it asks the cards that it sees, and fails where there are none. */
public final class TorchTargets {
    private TorchTargets() {}

    /** Empty if PyTorch has no spelling for one of them, as for {@code all}. */
    public static Map<String, String> variables(List<Target> targets) {
        if (targets.isEmpty() || targets.stream().anyMatch(CudaKeyword.class::isInstance)) {
            return Map.of();
        }
        return Map.of(
                targets.get(0) instanceof AmdTarget ? "PYTORCH_ROCM_ARCH" : "TORCH_CUDA_ARCH_LIST",
                targets.stream().map(TorchTargets::spelt).distinct().collect(Collectors.joining(";")));
    }

    /** PyTorch cannot leave out the binary code, so a virtual target gets both kinds. It knows no families, and code for the plain capability runs on the same cards. */
    private static String spelt(Target target) {
        return target instanceof CudaTarget cuda
                ? cuda.capability() / 10 + "." + cuda.capability() % 10
                        + cuda.scope().replace("f", "") + (cuda.hasPtx() ? "+PTX" : "")
                : target.toString();
    }
}
