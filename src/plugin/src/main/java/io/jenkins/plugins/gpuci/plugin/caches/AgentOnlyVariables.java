package io.jenkins.plugins.gpuci.plugin.caches;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Launcher;
import hudson.LauncherDecorator;
import hudson.Proc;
import hudson.model.Node;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Gives variables to the commands that run on one agent itself, unless they have their own. As a build's variables they
 * would also reach other agents and containers, where their folders do not exist.
 */
final class AgentOnlyVariables extends LauncherDecorator implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String agent;
    private final TreeMap<String, String> variables;

    AgentOnlyVariables(String agent, Map<String, String> variables) {
        this.agent = agent;
        this.variables = new TreeMap<>(variables);
    }

    @NonNull
    @Override
    public Launcher decorate(@NonNull Launcher launcher, @NonNull Node node) {
        if (!node.getNodeName().equals(agent)) {
            return launcher;
        }
        return new Launcher.DecoratedLauncher(launcher) {
            @Override
            public Proc launch(ProcStarter command) throws IOException {
                List<String> all = new ArrayList<>(List.of(command.envs()));
                variables.forEach((name, value) -> {
                    if (all.stream().noneMatch(own -> own.startsWith(name + "="))) {
                        all.add(name + "=" + value.replace("$", "$$"));
                    }
                });
                return super.launch(command.envs(all.toArray(String[]::new)));
            }
        };
    }
}
