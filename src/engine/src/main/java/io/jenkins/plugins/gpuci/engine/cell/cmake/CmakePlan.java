package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.cell.operation.Invocation;
import java.util.List;
import java.util.Map;

/**
 * Commands to run in turn.
 *
 * @param build the build folder
 * @param variables those for every command of the project's build, the later plans' included
 * @param builds whether the project is built once they have run, or else only configured
 */
public record CmakePlan(String build, List<Invocation> commands, Map<String, String> variables, boolean builds) {}
